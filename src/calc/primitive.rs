//! The names that the language starts with. `eval` says what each does.

macro_rules! primitives {
    ($($primitive:ident $name:literal $signature:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Primitive {
            $($primitive),*
        }

        /// Each with its name and its type.
        pub const PRIMITIVES: &[(Primitive, &str, &str)] =
            &[$((Primitive::$primitive, $name, $signature)),*];
    };
}

primitives! {
    // As in Haskell.
    Id          "id"          "a -> a"
    Map         "map"         "(a -> b) -> List r a -> List r b"
    Filter      "filter"      "(a -> Bool) -> [a] -> [a]"
    Concat      "concat"      "[[a]] -> [a]"
    All         "all"         "(a -> Bool) -> [a] -> Bool"
    Any         "any"         "(a -> Bool) -> [a] -> Bool"
    Not         "not"         "Bool -> Bool"
    Length      "length"      "[a] -> Int"
    Null        "null"        "[a] -> Bool"
    Head        "head"        "[a] -> a"
    Take        "take"        "Int -> [a] -> [a]"
    Reverse     "reverse"     "List r a -> List r a"
    Product     "product"     "[Int] -> Int"
    Nub         "nub"         "[a] -> [a]"
    Intersect   "intersect"   "List r a -> [a] -> List r a"
    ZipWith     "zipWith"     "(a -> b -> c) -> List r a -> List r b -> List r c"
    Transpose   "transpose"   "List r (List s a) -> List s (List r a)"
    // Bird's functions on any list.
    Single      "single"      "[a] -> Bool"
    Cp          "cp"          "List r [a] -> [List r a]"
    CpRec       "cpRec"       "List r [a] -> [List r a]"
    CpFold      "cpFold"      "List r [a] -> [List r a]"
    Nodups      "nodups"      "[a] -> Bool"
    Stable      "stable"      "(a -> a) -> a -> a"
    // Those that know about Sudoku.
    Rows        "rows"        "Matrix a -> Matrix a"
    Cols        "cols"        "Matrix a -> Matrix a"
    Boxs        "boxs"        "Matrix a -> Matrix a"
    Strips      "strips"      "Row a -> [[a]]"
    Bands       "bands"       "Row a -> [[a]]"
    Choices     "choices"     "Grid -> Matrix Choices"
    ChoicesMap  "choicesMap"  "Grid -> Matrix Choices"
    ChoicesComp "choicesComp" "Grid -> Matrix Choices"
    Expand      "expand"      "Matrix Choices -> [Grid]"
    Complete    "complete"    "Grid -> Bool"
    PruneRow    "pruneRow"    "Row Choices -> Row Choices"
    PruneBy     "pruneBy"     "(Matrix Choices -> Matrix Choices) -> Matrix Choices -> Matrix Choices"
    Prune       "prune"       "Matrix Choices -> Matrix Choices"
    Expand1     "expand1"     "Matrix Choices -> [Matrix Choices]"
    Blocked     "blocked"     "Matrix Choices -> Bool"
    Search      "search"      "Matrix Choices -> [Grid]"
    SearchRec   "searchRec"   "Matrix Choices -> [Grid]"
    SearchFirst "searchFirst" "Matrix Choices -> [Grid]"
}

impl Primitive {
    /// Those whose grids or nodes are counted.
    pub const VISITING: [Primitive; 4] =
        [Primitive::Expand, Primitive::Search, Primitive::SearchRec, Primitive::SearchFirst];

    pub fn name(self) -> &'static str {
        PRIMITIVES[self as usize].1
    }
}

/// A set of primitives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Primitives(u64);

impl Primitives {
    pub fn only(primitive: Primitive) -> Primitives {
        Primitives(1 << primitive as u32)
    }

    pub fn and(self, other: Primitives) -> Primitives {
        Primitives(self.0 | other.0)
    }

    pub fn has_any(self, wanted: &[Primitive]) -> bool {
        wanted.iter().any(|&it| self.contains(it))
    }

    pub fn contains(self, primitive: Primitive) -> bool {
        self.and(Primitives::only(primitive)) == self
    }
}
