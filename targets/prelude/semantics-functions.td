// Operators that are made of others.

def setgt  : Function<(ops $a, $b), [(setlt $b, $a)]>;
def setge  : Function<(ops $a, $b), [(setle $b, $a)]>;
def setugt : Function<(ops $a, $b), [(setult $b, $a)]>;
def setuge : Function<(ops $a, $b), [(setule $b, $a)]>;
def is_nan : Function<(ops $a), [(setuo $a, $a)]>;

// The nearest value from `least` to `most`.
def sclamp : Function<(ops $a, $least, $most), [(smin (smax $a, $least), $most)]>;
def fclamp : Function<(ops $a, $least, $most), [(fminnum (fmaxnum $a, $least), $most)]>;  // A NaN gives `least`.
