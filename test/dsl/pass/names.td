class __proto__<int constructor> { int toString = constructor; int hasOwnProperty = 2; }
def constructor : __proto__<1>;
def valueOf { __proto__ __proto__ = constructor; }
def 8bit;
def "with space";
