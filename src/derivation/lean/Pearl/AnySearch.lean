import Pearl.Split
import Pearl.Stable

/-!
# Any search of this form ends, and is right

The first four conditions are those that the SAT solver proves of the last rung's sweep, as the laws
`triads-deletes`, `triads-keeps`, `triads-blocked` and `triads-solved`.
-/
namespace Pearl
open List

variable {α : Type} [DecidableEq α] {s : Shape}

structure Strategy (s : Shape) (α : Type) [DecidableEq α] where
  prune : Matrix (List α) → Matrix (List α)
  blocked : Matrix (List α) → Bool
  solved : Matrix (List α) → Option (Matrix α)
  split : Matrix (List α) → List (Matrix (List α))
  deletes : ∀ m, Square s m → Within (prune m) m
  keeps : ∀ m, Square s m → Tidy m → ∀ g ∈ solutions s m, g ∈ solutions s (prune m)
  blocked_sound : ∀ m, Square s m → Tidy m → blocked m → solutions s m = []
  solved_sound : ∀ m g, Square s m → Tidy m → prune m = m → ¬blocked m → solved m = some g → solutions s m = [g]
  /-- Each grid is in just one part, and no part is the whole. -/
  partitions : ∀ m, Square s m → prune m = m → ¬blocked m → solved m = none →
    expand m ~ (split m).flatMap expand ∧ ∀ part ∈ split m, Within part m ∧ part ≠ m

namespace Strategy
variable (S : Strategy s α) {m : Matrix (List α)}

theorem at_rest (sq : Square s m) : Square s (stable S.prune m) ∧ S.prune (stable S.prune m) = stable S.prune m :=
  let ⟨_, _, unchanged⟩ := stable_ends S.deletes sq
  ⟨(stable_within S.deletes sq).square sq, unchanged⟩

theorem part_less (sq : Square s m) (unblocked : ¬S.blocked (stable S.prune m))
    (unsolved : S.solved (stable S.prune m) = none) {part} (there : part ∈ S.split (stable S.prune m)) :
    Within part m ∧ size part < size m :=
  have ⟨less, ne⟩ := (S.partitions _ (S.at_rest sq).1 (S.at_rest sq).2 unblocked unsolved).2 part there
  have pruned := stable_within S.deletes sq
  ⟨less.trans pruned, Nat.lt_of_lt_of_le (less.size_lt ne) pruned.size_le.1⟩

def search (S : Strategy s α) (m : Matrix (List α)) : List (Matrix α) :=
  if _ : Square s m then
    if _ : S.blocked (stable S.prune m) then []
    else match _ : S.solved (stable S.prune m) with
      | some g => [g]
      | none => (S.split (stable S.prune m)).attach.flatMap fun ⟨part, _⟩ => search S part
  else []
termination_by size m
decreasing_by exact (S.part_less ‹_› ‹_› ‹_› ‹_›).2

variable [Inhabited α]

/-- With no choice repeated, to keep each solution is to keep the list. -/
theorem keeps_the_list (sq : Square s m) (tidy : Tidy m) : solutions s (S.prune m) = solutions s m := by
  have less := (S.deletes m sq).expand_sublist
  refine filter_eq_of_counts less fun g there passes => ?_
  have kept := (mem_filter.1 (S.keeps m sq tidy g (mem_filter.2 ⟨there, passes⟩))).1
  have := nodup_iff_count.1 (nodup_expand sq tidy) g
  have := count_pos_iff.2 kept
  have := less.count_le g
  omega

/-- **Any such search gives a permutation of the solutions.** -/
theorem search_perm {m : Matrix (List α)} (sq : Square s m) (tidy : Tidy m) : S.search m ~ solutions s m := by
  have ⟨stillTidy, same⟩ := stable_keeps S.deletes sq (fun p => Tidy p ∧ solutions s p = solutions s m) ⟨tidy, rfl⟩
    fun p sq ⟨tidy, same⟩ => ⟨(S.deletes p sq).tidy tidy, (S.keeps_the_list sq tidy).trans same⟩
  have ⟨stillSquare, unchanged⟩ := S.at_rest sq
  rw [search, dif_pos sq, ← same]
  split
  · rw [S.blocked_sound _ stillSquare stillTidy ‹_›]
  split
  · rw [S.solved_sound _ _ stillSquare stillTidy unchanged ‹_› ‹_›]
  refine (flatMap_perm (g := fun part => solutions s part.1) _ ?_).trans ?_
  · intro ⟨part, there⟩ _
    have ⟨less, _⟩ := S.part_less sq ‹_› ‹_› there
    exact search_perm (less.square sq) (less.tidy tidy)
  · simpa using solutions_of_parts (s := s) (S.partitions _ stillSquare unchanged ‹_› ‹_›).1
termination_by size m

end Strategy

/-- Bird's own parts meet the conditions, so they are not empty. -/
def bird (s : Shape) (α : Type) [DecidableEq α] [Inhabited α] : Strategy s α where
  prune := prune s
  blocked := blocked s
  solved m := if allSingle m then some (m.map (map (·.headD default))) else none
  split := expand1
  deletes _ := prune_within
  keeps _ sq _ _ there := prune_keeps sq ▸ there
  blocked_sound _ sq _ := blocked_sound sq
  solved_sound m g sq _ _ unblocked solved := by
    split at solved <;> cases solved
    exact solved_sound sq unblocked ‹_›
  partitions m _ _ unblocked unsolved := ⟨expand_expand1 m, expand1_less unblocked (by simpa using unsolved)⟩

end Pearl
