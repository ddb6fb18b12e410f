def A;
def A;
class B { int x; }
class B;
defvar c = 1;
defvar c = 2;
foreach i = [1, 1] in def D # i;
class E : E;
def F : B, B;
foreach i = [1] in class G;
