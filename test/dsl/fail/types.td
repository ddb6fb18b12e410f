class Register;
class Takes<bits<4> code_, Register r>;
def Plain;
def A { int a = "one"; bits<2> b = 0b101; list<int> c = [1, "two"]; }
def B : Takes<"x", Plain>;
def C : Takes<1>;
def D : Register<1>;
def E { int a = !add(1, "2"); int b = !if(1, 2, "3"); int c = !size(1, 2); Register d = !cast<Register>(Plain); }
class F<int n> { bits<2> low = n{1-0}; bits<4> all; let all{4} = 1; int all2 = all[0]; }
class G { int x = 1; }
class H { string x = "x"; }
def I : G, H;
defvar empty = [];
defvar Names = ["ra", "sp"];
def J { string name = "$" # Names[0]; }
