class C<bit c>{int v=1; bits<4> f; let f{1-0}=!cond(c:v,true:0b00);} def D:C<1>;
class S<int n>{int m=!sub(n,1); int r=!if(!gt(m,0),S<!sub(n,1)>.r,0);} def E:S<3>;
