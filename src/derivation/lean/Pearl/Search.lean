import Pearl.Split
import Pearl.Stable

/-!
# 4. `search` ends, and finds the solutions in some order
-/
namespace Pearl
open List

variable {α : Type} [DecidableEq α] [Inhabited α] {s : Shape}

/-- Lean accepts this because each part has fewer choices than `m`. So it ends. -/
def search (s : Shape) (m : Matrix (List α)) : List (Matrix α) :=
  if _ : Square s m then
    let p := stable (prune s) m
    if _ : blocked s p then []
    else if _ : allSingle p then [p.map (map (·.headD default))]
    else (expand1 p).attach.flatMap fun ⟨part, _⟩ => search s part
  else []
termination_by size m
decreasing_by
  have ⟨less, ne⟩ := expand1_less (s := s) (m := stable (prune s) m) ‹_› ‹_› part ‹_›
  exact Nat.lt_of_lt_of_le (less.size_lt ne) (stable_prune_within ‹_›).size_le.1

def solveSearch (s : Shape) (g : Matrix Nat) : List (Matrix Nat) := search s (choices s g)

theorem search_perm {m : Matrix (List α)} (sq : Square s m) : search s m ~ solutions s m := by
  have pruned := stable_prune_within sq
  rw [search, dif_pos sq, ← stable_prune_keeps sq]
  dsimp only
  split
  · rw [blocked_sound (pruned.square sq) ‹_›]
  split
  · rw [solved_sound (pruned.square sq) ‹_› ‹_›]
  refine (flatMap_perm (g := fun part => solutions s part.1) _ ?_).trans ?_
  · intro ⟨part, there⟩ _
    have ⟨less, ne⟩ := expand1_less (s := s) ‹_› ‹_› part there
    have := Nat.lt_of_lt_of_le (less.size_lt ne) pruned.size_le.1
    exact search_perm ((less.trans pruned).square sq)
  · simpa using solutions_of_parts (s := s) (expand_expand1 _)
termination_by size m

/-- **`solveSearch` gives a permutation of the list that `solveNaive` does.** -/
theorem solveSearch_perm {puzzle : Matrix Nat} (sq : Square s puzzle) : solveSearch s puzzle ~ solveNaive s puzzle :=
  search_perm sq.choices

end Pearl
