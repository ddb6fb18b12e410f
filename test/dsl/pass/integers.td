def Numbers {
  int largest = 0x7fffffffffffffff;
  int wraps = !add(largest, 1);
  int allOnes = 18446744073709551615;
  int pastDouble = !add(9007199254740992, 1);
  int product = !mul(0x100000000, 0x100000001);
  list<int> quotients = [!div(-7, 2), !div(7, -2), !div(0, -5), !sub(0, wraps)];
  list<int> shifts = [!shl(1, 63), !sra(-8, 1), !srl(-8, 1), !srl(-1, 0), !shl(3, 52)];
  list<int> masks = [!and(-1, 0xffffffff), !or(0x100000000, 1, 2), !xor(-1, largest), !not(5), !logtwo(largest)];
  list<bit> order = [!lt(-1, 0), !le(2, 2), !gt("b", "a"), !ge(0b01, 2), !eq(true, 1), !ne("a", [{a}])];
}
