import Pearl.Pruned

/-!
# 3. `stable` ends, for any prune that only deletes
-/
namespace Pearl
open List

variable {α : Type} [DecidableEq α] {s : Shape} {f : Matrix (List α) → Matrix (List α)} {m : Matrix (List α)}

/-- `f` applied so many times. -/
def passes {β : Type} (f : β → β) : Nat → β → β
  | 0, x => x
  | n + 1, x => passes f n (f x)

/-- **After some number of passes nothing changes, and that is the value of `stable`.** A pass that changes
anything lowers the size. -/
theorem stable_ends (deletes : ∀ m, Square s m → Within (f m) m) {m : Matrix (List α)} (sq : Square s m) :
    ∃ n, stable f m = passes f n m ∧ f (stable f m) = stable f m := by
  rw [stable]
  split
  · exact ⟨0, rfl, ‹_›⟩
  · have := (deletes m sq).size_lt ‹_›
    obtain ⟨n, h⟩ := stable_ends deletes ((deletes m sq).square sq)
    exact ⟨n + 1, h⟩
termination_by size m

/-- What one pass keeps, any number of passes keep. -/
theorem stable_keeps (deletes : ∀ m, Square s m → Within (f m) m) (sq : Square s m)
    (P : Matrix (List α) → Prop) (start : P m) (step : ∀ m, Square s m → P m → P (f m)) : P (stable f m) := by
  obtain ⟨n, e, -⟩ := stable_ends deletes sq
  rw [e]; clear e
  induction n generalizing m with
  | zero => exact start
  | succ n ih => exact ih ((deletes m sq).square sq) (step m sq start)

theorem stable_within (deletes : ∀ m, Square s m → Within (f m) m) (sq : Square s m) : Within (stable f m) m :=
  stable_keeps deletes sq (Within · m) (.refl m) fun other sq less => (deletes other sq).trans less

theorem stable_prune_within (sq : Square s m) : Within (stable (prune s) m) m :=
  stable_within (fun _ => prune_within) sq

theorem stable_prune_keeps [Inhabited α] (sq : Square s m) : solutions s (stable (prune s) m) = solutions s m :=
  stable_keeps (fun _ => prune_within) sq (solutions s · = solutions s m) rfl
    fun _ sq same => (prune_keeps sq).trans same

/-- **`solveStable` gives the very list that `solveNaive` does.** -/
theorem solveStable_eq {puzzle : Matrix Nat} (sq : Square s puzzle) : solveStable s puzzle = solveNaive s puzzle :=
  stable_prune_keeps sq.choices

end Pearl
