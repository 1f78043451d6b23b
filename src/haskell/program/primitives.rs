//! The functions that are not defined in Haskell, since in GHC they are methods of classes or built in.

macro_rules! primitives {
    ($($primitive:ident $signature:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Primitive {
            $($primitive),*
        }

        /// Each with its signature.
        pub(super) const PRIMITIVES: &[(Primitive, &str)] = &[$((Primitive::$primitive, $signature)),*];
    };
}

primitives! {
    Add       "(+) :: Int -> Int -> Int"
    Subtract  "(-) :: Int -> Int -> Int"
    Multiply  "(*) :: Int -> Int -> Int"
    Div       "div :: Int -> Int -> Int"
    Mod       "mod :: Int -> Int -> Int"
    Quot      "quot :: Int -> Int -> Int"
    Rem       "rem :: Int -> Int -> Int"
    Equal     "(==) :: Eq a => a -> a -> Bool"
    Unequal   "(/=) :: Eq a => a -> a -> Bool"
    Less      "(<) :: Ord a => a -> a -> Bool"
    AtMost    "(<=) :: Ord a => a -> a -> Bool"
    Greater   "(>) :: Ord a => a -> a -> Bool"
    AtLeast   "(>=) :: Ord a => a -> a -> Bool"
    Compare   "compare :: Ord a => a -> a -> Ordering"
    Seq       "seq :: a -> b -> b"
    Error     "error :: [Char] -> a"
    FromEnum  "fromEnum :: Enum a => a -> Int"
    ToEnum    "toEnum :: Enum a => Int -> a"
    MinBound  "minBound :: Bounded a => a"
    MaxBound  "maxBound :: Bounded a => a"
    Show      "show :: Show a => a -> [Char]"
    Read      "read :: Read a => [Char] -> a"
    IsSpace   "isSpace :: Char -> Bool"
    IsUpper   "isUpper :: Char -> Bool"
    IsLower   "isLower :: Char -> Bool"
    IsAlpha   "isAlpha :: Char -> Bool"
    ToUpper   "toUpper :: Char -> Char"
    ToLower   "toLower :: Char -> Char"
    // Only Runtime.hs sees these. It says what they do.
    Shift     "runtimeShift :: Int -> a -> Maybe a"
    Visit     "runtimeVisit :: a -> a"
    Emit      "runtimeEmit :: a -> ()"
    Note      "runtimeNote :: Int -> a -> ()"
}

impl Primitive {
    pub(super) fn is_overloaded(self) -> bool {
        use Primitive::*;
        matches!(self, ToEnum | MinBound | MaxBound | Show | Read)
    }
}

/// The types that the machine knows by number, and the fixities of the primitives.
pub(super) const DECLARATIONS: &str = "
data Bool = False | True deriving (Eq, Ord, Show, Enum, Bounded)
data Ordering = LT | EQ | GT deriving (Eq, Ord, Show, Enum, Bounded)
data Maybe a = Nothing | Just a deriving (Eq, Ord, Show)
data Either a b = Left a | Right b deriving (Eq, Ord, Show)
type Integer = Int
type String = [Char]
infixl 7 *, `div`, `mod`, `quot`, `rem`
infixl 6 +, -
infix 4 ==, /=, <, <=, >, >=
infixr 0 `seq`
";
