-- The usual functions on lists, written by plain recursion so that they can be reasoned about.
-- In a proof, {def map} unfolds the map of this file.
--
-- Everything here means what it does in GHC's Prelude, Data.List, Data.Maybe and Data.Char. What is
-- imported is what GHC has as the methods of a class, or built in.

module Basics where

import Prelude
  ( Bool(..), Char, Either(..), Enum(..), Eq(..), Int, Maybe(..), Ord((<), (<=), (>), (>=), compare)
  , Ordering(..), String, Num((+), (-), (*)), Integral(div, mod, quot, rem), error, seq )
import Data.Char (isAlpha, isSpace)

infixr 9 .
infixl 9 !!
infixr 8 ^
infixr 5 ++
infix  5 \\
infix  4 `elem`, `notElem`
infixr 3 &&
infixr 2 ||
infixr 0 $, $!
infixl 0 `on`

-- Functions

id :: a -> a
id x = x

const :: a -> b -> a
const x _ = x

(.) :: (b -> c) -> (a -> b) -> a -> c
(.) f g x = f (g x)

($), ($!) :: (a -> b) -> a -> b
f $ x = f x
f $! x = x `seq` f x

flip :: (a -> b -> c) -> b -> a -> c
flip f x y = f y x

on :: (b -> b -> c) -> (a -> b) -> a -> a -> c
on op f x y = f x `op` f y

until :: (a -> Bool) -> (a -> a) -> a -> a
until p f x = if p x then x else until p f (f x)

undefined :: a
undefined = error "undefined was asked for its value"

-- Truth and order

otherwise :: Bool
otherwise = True

not :: Bool -> Bool
not True  = False
not False = True

(&&), (||) :: Bool -> Bool -> Bool
True  && b = b
False && _ = False
True  || _ = True
False || b = b

max, min :: Ord a => a -> a -> a
max x y = if x <= y then y else x
min x y = if x <= y then x else y

comparing :: Ord b => (a -> b) -> a -> a -> Ordering
comparing f x y = compare (f x) (f y)

-- Numbers

negate, abs, signum, fromIntegral, fromInteger, toInteger :: Int -> Int
negate n = 0 - n
abs n = if n < 0 then negate n else n
signum n = if n < 0 then -1 else min n 1
fromIntegral n = n
fromInteger n = n
toInteger n = n

even, odd :: Int -> Bool
even n = n `mod` 2 == 0
odd n = not (even n)

subtract, gcd, lcm, (^) :: Int -> Int -> Int
subtract m n = n - m
gcd m n = if n == 0 then abs m else gcd n (m `rem` n)
lcm m n = if m * n == 0 then 0 else abs (m * n) `div` gcd m n
m ^ n
  | n < 0     = error "^ was given a negative power"
  | n == 0    = 1
  | n == 1    = m
  | even n    = (m * m) ^ (n `div` 2)
  | otherwise = m * m ^ (n - 1)

divMod, quotRem :: Int -> Int -> (Int, Int)
divMod m n = (m `div` n, m `mod` n)
quotRem m n = (m `quot` n, m `rem` n)

-- Pairs, Maybe and Either

fst :: (a, b) -> a
fst (x, _) = x

snd :: (a, b) -> b
snd (_, y) = y

curry :: ((a, b) -> c) -> a -> b -> c
curry f x y = f (x, y)

uncurry :: (a -> b -> c) -> (a, b) -> c
uncurry f p = f (fst p) (snd p)

maybe :: b -> (a -> b) -> Maybe a -> b
maybe y _ Nothing  = y
maybe _ f (Just x) = f x

either :: (a -> c) -> (b -> c) -> Either a b -> c
either f _ (Left x)  = f x
either _ g (Right y) = g y

fromMaybe :: a -> Maybe a -> a
fromMaybe x = maybe x id

fromJust :: Maybe a -> a
fromJust (Just x) = x

isJust, isNothing :: Maybe a -> Bool
isJust = maybe False (const True)
isNothing = not . isJust

maybeToList :: Maybe a -> [a]
maybeToList = maybe [] (:[])

listToMaybe :: [a] -> Maybe a
listToMaybe []    = Nothing
listToMaybe (x:_) = Just x

catMaybes :: [Maybe a] -> [a]
catMaybes = concatMap maybeToList

mapMaybe :: (a -> Maybe b) -> [a] -> [b]
mapMaybe f = catMaybes . map f

-- Lists

null :: [a] -> Bool
null []    = True
null (_:_) = False

head, last :: [a] -> a
head (x:_) = x
last [x]    = x
last (_:xs) = last xs

tail, init, reverse :: [a] -> [a]
tail (_:xs) = xs
init [_]    = []
init (x:xs) = x : init xs
reverse []     = []
reverse (x:xs) = reverse xs ++ [x]

length :: [a] -> Int
length []     = 0
length (_:xs) = 1 + length xs

(++) :: [a] -> [a] -> [a]
[]     ++ ys = ys
(x:xs) ++ ys = x : (xs ++ ys)

(!!) :: [a] -> Int -> a
_      !! n | n < 0 = error "!! was given a negative index"
[]     !! _ = error "!! was given an index past the end of its list"
(x:xs) !! n = if n == 0 then x else xs !! (n - 1)

map :: (a -> b) -> [a] -> [b]
map _ []     = []
map f (x:xs) = f x : map f xs

filter :: (a -> Bool) -> [a] -> [a]
filter _ []     = []
filter p (x:xs) = if p x then x : filter p xs else filter p xs

concat :: [[a]] -> [a]
concat []       = []
concat (xs:xss) = xs ++ concat xss

concatMap :: (a -> [b]) -> [a] -> [b]
concatMap f = concat . map f

-- Folds

foldr :: (a -> b -> b) -> b -> [a] -> b
foldr _ e []     = e
foldr f e (x:xs) = f x (foldr f e xs)

foldl, foldl' :: (b -> a -> b) -> b -> [a] -> b
foldl _ e []     = e
foldl f e (x:xs) = foldl f (f e x) xs
foldl' _ e []     = e
foldl' f e (x:xs) = e `seq` foldl' f (f e x) xs

foldr1, foldl1 :: (a -> a -> a) -> [a] -> a
foldr1 _ [x]    = x
foldr1 f (x:xs) = f x (foldr1 f xs)
foldl1 f (x:xs) = foldl f x xs

scanl :: (b -> a -> b) -> b -> [a] -> [b]
scanl f e ys = e : case ys of
  []   -> []
  x:xs -> scanl f (f e x) xs

scanl1 :: (a -> a -> a) -> [a] -> [a]
scanl1 _ []     = []
scanl1 f (x:xs) = scanl f x xs

scanr :: (a -> b -> b) -> b -> [a] -> [b]
scanr _ e []     = [e]
scanr f e (x:xs) = f x (head ys) : ys
  where ys = scanr f e xs

sum, product :: [Int] -> Int
sum []     = 0
sum (x:xs) = x + sum xs
product []     = 1
product (x:xs) = x * product xs

and, or :: [Bool] -> Bool
and []     = True
and (x:xs) = x && and xs
or []     = False
or (x:xs) = x || or xs

all, any :: (a -> Bool) -> [a] -> Bool
all _ []     = True
all p (x:xs) = p x && all p xs
any _ []     = False
any p (x:xs) = p x || any p xs

maximum, minimum :: Ord a => [a] -> a
maximum = foldr1 max
minimum = foldr1 min

maximumBy, minimumBy :: (a -> a -> Ordering) -> [a] -> a
maximumBy order = foldl1 (\x y -> if order x y == GT then x else y)
minimumBy order = foldl1 (\x y -> if order x y == GT then y else x)

-- Making lists

iterate :: (a -> a) -> a -> [a]
iterate f x = x : iterate f (f x)

repeat :: a -> [a]
repeat x = x : repeat x

replicate :: Int -> a -> [a]
replicate n x = if n <= 0 then [] else x : replicate (n - 1) x

cycle :: [a] -> [a]
cycle xs@(_:_) = xs ++ cycle xs

unfoldr :: (b -> Maybe (a, b)) -> b -> [a]
unfoldr f y = case f y of
  Nothing     -> []
  Just (x, z) -> x : unfoldr f z

-- Parts of lists

take, drop :: Int -> [a] -> [a]
take n _ | n <= 0 = []
take _ []         = []
take n (x:xs)     = x : take (n - 1) xs
drop n xs | n <= 0 = xs
drop _ []          = []
drop n (_:xs)      = drop (n - 1) xs

splitAt :: Int -> [a] -> ([a], [a])
splitAt n xs = (take n xs, drop n xs)

takeWhile, dropWhile :: (a -> Bool) -> [a] -> [a]
takeWhile _ []     = []
takeWhile p (x:xs) = if p x then x : takeWhile p xs else []
dropWhile _ []     = []
dropWhile p (x:xs) = if p x then dropWhile p xs else x : xs

span, break, partition :: (a -> Bool) -> [a] -> ([a], [a])
span p xs = (takeWhile p xs, dropWhile p xs)
break p = span (not . p)
partition p xs = (filter p xs, filter (not . p) xs)

inits, tails, subsequences :: [a] -> [[a]]
inits ys = [] : case ys of
  []   -> []
  x:xs -> map (x:) (inits xs)
tails ys = ys : case ys of
  []   -> []
  _:xs -> tails xs
subsequences ys = [] : case ys of
  []   -> []
  x:xs -> tail (concat [[zs, x : zs] | zs <- subsequences xs])

group :: Eq a => [a] -> [[a]]
group = groupBy (==)

groupBy :: (a -> a -> Bool) -> [a] -> [[a]]
groupBy _ []        = []
groupBy same (x:xs) = (x : takeWhile (same x) xs) : groupBy same (dropWhile (same x) xs)

isPrefixOf, isSuffixOf, isInfixOf :: Eq a => [a] -> [a] -> Bool
isPrefixOf []     _      = True
isPrefixOf _      []     = False
isPrefixOf (x:xs) (y:ys) = x == y && isPrefixOf xs ys
isSuffixOf xs ys = isPrefixOf (reverse xs) (reverse ys)
isInfixOf xs ys = any (isPrefixOf xs) (tails ys)

-- Searching

elem, notElem :: Eq a => a -> [a] -> Bool
elem _ []     = False
elem y (x:xs) = y == x || elem y xs
notElem y xs = not (elem y xs)

lookup :: Eq a => a -> [(a, b)] -> Maybe b
lookup _ []             = Nothing
lookup key ((x, y):xys) = if key == x then Just y else lookup key xys

find :: (a -> Bool) -> [a] -> Maybe a
find p = listToMaybe . filter p

findIndices :: (a -> Bool) -> [a] -> [Int]
findIndices p xs = [i | (i, x) <- zip (iterate (+ 1) 0) xs, p x]

findIndex :: (a -> Bool) -> [a] -> Maybe Int
findIndex p = listToMaybe . findIndices p

elemIndices :: Eq a => a -> [a] -> [Int]
elemIndices x = findIndices (== x)

elemIndex :: Eq a => a -> [a] -> Maybe Int
elemIndex x = findIndex (== x)

-- Lists side by side

zipWith :: (a -> b -> c) -> [a] -> [b] -> [c]
zipWith f (x:xs) (y:ys) = f x y : zipWith f xs ys
zipWith _ _      _      = []

zipWith3 :: (a -> b -> c -> d) -> [a] -> [b] -> [c] -> [d]
zipWith3 f xs ys zs = zipWith id (zipWith f xs ys) zs

zip :: [a] -> [b] -> [(a, b)]
zip (x:xs) (y:ys) = (x, y) : zip xs ys
zip _      _      = []

zip3 :: [a] -> [b] -> [c] -> [(a, b, c)]
zip3 = zipWith3 (,,)

unzip :: [(a, b)] -> ([a], [b])
unzip xys = (map fst xys, map snd xys)

unzip3 :: [(a, b, c)] -> ([a], [b], [c])
unzip3 ts = ([x | (x, _, _) <- ts], [y | (_, y, _) <- ts], [z | (_, _, z) <- ts])

transpose :: [[a]] -> [[a]]
transpose xss = if null yss then [] else map head yss : transpose (map tail yss)
  where yss = filter (not . null) xss

intersperse :: a -> [a] -> [a]
intersperse _ []     = []
intersperse y (x:xs) = x : concat [[y, z] | z <- xs]

intercalate :: [a] -> [[a]] -> [a]
intercalate ys = concat . intersperse ys

-- Lists as sets

nub :: Eq a => [a] -> [a]
nub []     = []
nub (x:xs) = x : filter (/= x) (nub xs)

nubBy :: (a -> a -> Bool) -> [a] -> [a]
nubBy _ []        = []
nubBy same (x:xs) = x : nubBy same (filter (not . same x) xs)

delete :: Eq a => a -> [a] -> [a]
delete _ []     = []
delete y (x:xs) = if y == x then xs else x : delete y xs

(\\), union, intersect :: Eq a => [a] -> [a] -> [a]
xs \\ []     = xs
xs \\ (y:ys) = delete y xs \\ ys
union xs ys = xs ++ filter (`notElem` xs) (nub ys)
intersect xs ys = filter (`elem` ys) xs

-- Sorting

insert :: Ord a => a -> [a] -> [a]
insert = insertBy compare

insertBy :: (a -> a -> Ordering) -> a -> [a] -> [a]
insertBy _ y []         = [y]
insertBy order y (x:xs) = if order y x == GT then x : insertBy order y xs else y : x : xs

sort :: Ord a => [a] -> [a]
sort = sortBy compare

sortBy :: (a -> a -> Ordering) -> [a] -> [a]
sortBy order = foldr (insertBy order) []

sortOn :: Ord b => (a -> b) -> [a] -> [a]
sortOn f = sortBy (comparing f)

-- Text

ord, digitToInt :: Char -> Int
ord = fromEnum
digitToInt c
  | isDigit c            = ord c - ord '0'
  | 'a' <= c && c <= 'f' = ord c - ord 'a' + 10
  | 'A' <= c && c <= 'F' = ord c - ord 'A' + 10

chr, intToDigit :: Int -> Char
chr = toEnum
intToDigit n = "0123456789abcdef" !! n

isDigit, isAlphaNum :: Char -> Bool
isDigit c = '0' <= c && c <= '9'
isAlphaNum c = isAlpha c || isDigit c

lines, words :: String -> [String]
lines [] = []
lines cs = takeWhile (/= '\n') cs : lines (drop 1 (dropWhile (/= '\n') cs))
words cs = case break isSpace (dropWhile isSpace cs) of
  ([], _)      -> []
  (word, rest) -> word : words rest

unlines, unwords :: [String] -> String
unlines = concatMap (++ "\n")
unwords = intercalate " "
