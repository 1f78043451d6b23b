-- What the machine needs that neither a primitive nor Basics.hs gives it. No other file sees a name
-- that starts with "runtime".

-- The methods of Enum. runtimeShift n x is the value n places after x, if there is one.

succ, pred :: Enum a => a -> a
succ x = fromMaybe (error "the last value has no succ") (runtimeShift 1 x)
pred x = fromMaybe (error "the first value has no pred") (runtimeShift (-1) x)

enumFrom :: Enum a => a -> [a]
enumFrom = runtimeSteps 1

enumFromThen, enumFromTo :: Enum a => a -> a -> [a]
enumFromThen x y = runtimeSteps (fromEnum y - fromEnum x) x
enumFromTo x z = runtimeUpTo (fromEnum z) x

enumFromThenTo :: Enum a => a -> a -> a -> [a]
enumFromThenTo x y z
  | fromEnum y >= fromEnum x = takeWhile (\v -> fromEnum v <= fromEnum z) (enumFromThen x y)
  | otherwise                = takeWhile (\v -> fromEnum v >= fromEnum z) (enumFromThen x y)

runtimeSteps n x = x : case runtimeShift n x of
  Just y  -> runtimeSteps n y
  Nothing -> []

runtimeUpTo end x
  | fromEnum x > end = []
  | otherwise        = x : case runtimeShift 1 x of
      Just y  -> runtimeUpTo end y
      Nothing -> []

-- Each of these runs in place of the function of Basics.hs whose name it ends with. That one is
-- written for proofs, and takes more time or stack. Law runtime-basics says that they agree.

runtime'length = runtimeCount 0
runtimeCount n []     = n
runtimeCount n (_:xs) = let m = n + 1 in m `seq` runtimeCount m xs

runtime'sum = foldl' (+) 0
runtime'product = foldl' (*) 1

runtime'reverse = runtimeOnto []
runtimeOnto ys []     = ys
runtimeOnto ys (x:xs) = runtimeOnto (x:ys) xs

runtime'concat []       = []
runtime'concat (xs:xss) = runtimeThen xs xss
runtimeThen []     xss = runtime'concat xss
runtimeThen (x:xs) xss = x : runtimeThen xs xss

runtime'maximum []     = error "maximum was given an empty list"
runtime'maximum (x:xs) = foldl' max x xs

runtime'minimum []     = error "minimum was given an empty list"
runtime'minimum (x:xs) = foldl' min x xs

runtime'sortBy order = mergeAll . map (:[])
  where
    mergeAll []   = []
    mergeAll [xs] = xs
    mergeAll xss  = mergeAll (pairs xss)
    pairs (xs:ys:xss) = merge xs ys : pairs xss
    pairs xss         = xss
    merge l@(x:xs) r@(y:ys)
      | order x y == GT = y : merge l ys
      | otherwise       = x : merge xs r
    merge [] ys = ys
    merge xs [] = xs

-- For watching a pipeline. runtimeVisit and runtimeEmit pause the machine, the second with a value.
-- runtimeNote n x counts x as an item of stage n. The end of a list is counted under n + 1.

runtimeEmitAll []     = ()
runtimeEmitAll (x:xs) = runtimeEmit x `seq` runtimeEmitAll xs

runtimeVisitAll []     = []
runtimeVisitAll (x:xs) = runtimeVisit (x : runtimeVisitAll xs)

runtimeNoteAll n []     = runtimeNote (n + 1) () `seq` []
runtimeNoteAll n (x:xs) = runtimeNote n x `seq` (x : runtimeNoteAll n xs)

runtimeNoteOne n x = runtimeNote n x `seq` x
