import Pearl.Search

/-!
# The laws that `pearl laws` calls proved in Lean

Each has the name of a law in `../laws`. A test prints that law as Lean, and has Lean check that the theorem
here proves just that.
-/
namespace Pearl
open List

variable (s : Shape) {α : Type} [DecidableEq α] [Inhabited α]
set_option linter.unusedSectionVars false

theorem «law prune-row» (_ : Shape) (row : Row (List α)) : (cp row).filter nodups = (cp (pruneRow row)).filter nodups :=
  (prune_row row).symm

theorem «law cols-involution» (m : Matrix α) (sq : Square s m) : cols (cols m) = m := cols_isView.involution sq

theorem «law boxs-involution» (m : Matrix α) (sq : Square s m) : boxs s (boxs s m) = m := boxs_isView.involution sq

theorem «law expand-cols» (m : Matrix (List α)) (sq : Square s m) : (expand m).map cols ~ expand (cols m) :=
  cols_isView.expand_view sq

theorem «law expand-boxs» (m : Matrix (List α)) (sq : Square s m) : (expand m).map (boxs s) ~ expand (boxs s m) :=
  boxs_isView.expand_view sq

theorem «law prune-keeps» (m : Matrix (List α)) (sq : Square s m) : solutions s (prune s m) = solutions s m :=
  prune_keeps sq

theorem «law stable-ends» (m : Matrix (List α)) (sq : Square s m) : prune s (stable (prune s) m) = stable (prune s) m :=
  let ⟨_, _, unchanged⟩ := stable_ends (fun _ => prune_within) sq
  unchanged

theorem «law expand1» (m : Matrix (List α)) (_ : Square s m) : expand m ~ ((expand1 m).map expand).flatten :=
  expand_expand1 m

theorem «law blocked» (ms : List (Matrix (List α))) (squares : ∀ m ∈ ms, Square s m) :
    (ms.map (solutions s)).flatten = ((ms.filter fun m => !blocked s m).map (solutions s)).flatten := by
  induction ms with
  | nil => rfl
  | cons m ms ih =>
    have rest := ih fun other there => squares other (by simp [there])
    have none := blocked_sound (squares m (by simp))
    cases h : blocked s m <;> simp [h, rest, none]

theorem «law search-naive» (m : Matrix (List α)) (sq : Square s m) : search s m ~ solutions s m := search_perm sq

end Pearl
