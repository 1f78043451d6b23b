/-!
# The definitions

These are those of `Sudoku.hs`, in the same order. Haskell finds the box shape from the matrix; here it
is an argument, so that the theorems hold for every shape. `search` is in `Search.lean`, since Lean
accepts it only with a proof that it ends.
-/
namespace Pearl

variable {α β : Type}

abbrev Row (α : Type) := List α
abbrev Matrix (α : Type) := List (Row α)

/-- The width and height of a box. -/
structure Shape where
  width : Nat
  height : Nat
  width_pos : 0 < width := by decide
  height_pos : 0 < height := by decide

def Shape.side (s : Shape) : Nat := s.height * s.width

/-- A well-formed matrix. -/
def Square (s : Shape) (m : Matrix α) : Prop :=
  m.length = s.side ∧ ∀ row ∈ m, row.length = s.side

instance (s : Shape) (m : Matrix α) : Decidable (Square s m) := by unfold Square; infer_instance

/-! ## 1. The specification -/

/-- A blank is 0. -/
def choices (s : Shape) (g : Matrix Nat) : Matrix (List Nat) :=
  g.map (·.map fun v => if v = 0 then List.range' 1 s.side else [v])

def cp : List (List α) → List (List α)
  | [] => [[]]
  | xs :: xss => xs.flatMap fun x => (cp xss).map (x :: ·)

def expand (m : Matrix (List α)) : List (Matrix α) := cp (m.map cp)

def rows (m : Matrix α) : Matrix α := m

def cols : Matrix α → Matrix α
  | [] => []
  | [xs] => xs.map ([·])
  | xs :: xss => List.zipWith (· :: ·) xs (cols xss)

def chop (n : Nat) (xs : List α) : List (List α) :=
  if 0 < n ∧ 0 < xs.length then xs.take n :: chop n (xs.drop n) else []
termination_by xs.length
decreasing_by simp; omega

def boxs (s : Shape) (m : Matrix α) : Matrix α :=
  m.map (chop s.width) |> chop s.height |>.map cols |>.flatten |>.map List.flatten

def groups (s : Shape) (m : Matrix α) : List (Row α) := rows m ++ cols m ++ boxs s m

def single (xs : List α) : Bool := xs.length == 1

def fixed (row : Row (List α)) : List α := (row.filter single).flatten

section
variable [DecidableEq α]

def nodups (xs : List α) : Bool := decide xs.Nodup

def complete (s : Shape) (g : Matrix α) : Bool :=
  (rows g).all nodups && (cols g).all nodups && (boxs s g).all nodups

def solutions (s : Shape) (m : Matrix (List α)) : List (Matrix α) := (expand m).filter (complete s)

def solveNaive (s : Shape) (g : Matrix Nat) : List (Matrix Nat) := solutions s (choices s g)

/-! ## 2. Pruning -/

/-- The fold is Haskell's `cell \\ ds`. -/
def remove (ds cell : List α) : List α := if single cell then cell else ds.foldl List.erase cell

def pruneRow (row : Row (List α)) : Row (List α) := row.map (remove (fixed row))

def pruneBy (f : Matrix (List α) → Matrix (List α)) : Matrix (List α) → Matrix (List α) :=
  f ∘ List.map pruneRow ∘ f

def prune (s : Shape) : Matrix (List α) → Matrix (List α) :=
  pruneBy (boxs s) ∘ pruneBy cols ∘ pruneBy rows

def solvePrune (s : Shape) (g : Matrix Nat) : List (Matrix Nat) := solutions s (prune s (choices s g))

/-! ## 3. Pruning until nothing changes -/

/-- For some `f` this never ends, and then nothing is known of its value. -/
def stable (f : α → α) (x : α) : α := if f x = x then x else stable f (f x)
partial_fixpoint

def solveStable (s : Shape) (g : Matrix Nat) : List (Matrix Nat) :=
  solutions s (stable (prune s) (choices s g))

/-! ## 4. The parts of the search -/

def safe (s : Shape) (m : Matrix (List α)) : Bool := (groups s m).all (nodups ∘ fixed)

def blocked (s : Shape) (m : Matrix (List α)) : Bool := m.any (·.any List.isEmpty) || !safe s m

end

/-- One list for each part of the first item that passes the test. With none, the list itself. -/
def splitFirst (test : α → Bool) (parts : α → List α) : List α → List (List α)
  | [] => [[]]
  | x :: xs => if test x then (parts x).map (· :: xs) else (splitFirst test parts xs).map (x :: ·)

def isSmallestOpen (m : Matrix (List α)) (cell : List α) : Bool :=
  let sizes := (m.flatten.map List.length).filter (· > 1)
  cell.length > 1 && sizes.min? == some cell.length

def expand1 (m : Matrix (List α)) : List (Matrix (List α)) :=
  splitFirst (·.any (isSmallestOpen m)) (splitFirst (isSmallestOpen m) (·.map ([·]))) m

end Pearl
