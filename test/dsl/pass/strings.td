def Other;
defvar global = "value";
def Strings {
  string escapes = "a\tb\\" "c\"";
  code block = [{ return "x"; }];
  string stillCode = !strconcat(block, "!");
  string pasted = global # global # 1 # 0b11 # Other;
  string joined = !interleave([1, 2, 3], ", ");
  list<string> parts = [!substr("tablegen", 5), !substr("tablegen", 0, 3), !subst("e", "E", "tablegen")];
  list<string> cases = [!toupper("aé1"), !tolower("AÉ1"), !cast<string>(Other), !repr([0b10])];
  list<int> places = [!find("abcabc", "c", 3), !find("abc", "x"), !size("é"), !empty("")];
  list<bit> matches = [!match("r12", "^r[[:digit:]]+$"), !match("d", "\\d"), !match("]", "[]]"), !match("ab", "^(a|b)$")];
}
