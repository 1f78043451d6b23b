import Pearl.Naive
import Pearl.Within

/-!
# 2. `prune` only deletes, and keeps every solution in its place
-/
namespace Pearl
open List

variable {α : Type} [DecidableEq α] {s : Shape}

theorem remove_sublist (ds cell : List α) : remove ds cell <+ cell := by
  unfold remove
  split
  · simp
  · rename_i open_; clear open_
    induction ds generalizing cell with
    | nil => simp
    | cons d ds ih => exact (ih _).trans erase_sublist

theorem count_remove {x : α} {ds cell : List α} (h : ¬single cell → x ∉ ds) :
    count x (remove ds cell) = count x cell := by
  unfold remove
  split
  · rfl
  · have absent := h ‹_›
    rename_i open_; clear open_ h
    induction ds generalizing cell with
    | nil => rfl
    | cons d ds ih => rw [foldl_cons, ih (by grind), count_erase_of_ne (by grind)]

omit [DecidableEq α] in
theorem mem_fixed {x : α} {row : Row (List α)} : x ∈ fixed row ↔ [x] ∈ row := by
  simp only [fixed, single, mem_flatten, mem_filter, beq_iff_eq, length_eq_one_iff]
  grind

variable [Inhabited α]

/-- The one fact about Sudoku: a pick with no repeat does not use a fixed digit in an open cell. -/
theorem prune_row (row : Row (List α)) : (cp (pruneRow row)).filter nodups = (cp row).filter nodups := by
  have less : Each Sublist (pruneRow row) row := by
    simpa [pruneRow] using Each.of_maps (g := id) row fun cell _ => remove_sublist (fixed row) cell
  refine filter_eq_of_counts (cp_sublist less) fun picked there distinct => ?_
  obtain ⟨n, pick, cell, rfl, rfl⟩ : ∃ n pick cell, picked = (range n).map pick ∧ row = (range n).map cell :=
    ⟨_, _, _, eq_map_range picked, (mem_cp.1 there).length_eq ▸ eq_map_range row⟩
  have picks : ∀ i < n, pick i ∈ cell i := by
    simpa only [count_cp, product_pos, forall_mem_map, mem_range, count_pos_iff] using count_pos_iff.2 there
  rw [pruneRow, map_map, count_cp, count_cp]
  refine congrArg product (map_congr_left fun i hi => count_remove fun isOpen isFixed => ?_)
  obtain ⟨j, hj, only⟩ := mem_map.1 (mem_fixed.1 isFixed)
  have same : pick j = pick i := by simpa [only] using picks j (mem_range.1 hj)
  have := nodup_map_range.1 (of_decide_eq_true distinct) j i (mem_range.1 hj) (mem_range.1 hi) same
  exact isOpen (by simp [← this, only, single])

theorem count_pruned_rows {g : Matrix α} {m : Matrix (List α)} (hg : Square s g) (hm : Square s m)
    (distinct : g.all nodups) : count g (expand (m.map pruneRow)) = count g (expand m) := by
  obtain ⟨digit, rfl⟩ := hg.is_table
  obtain ⟨cell, rfl⟩ := hm.is_table
  simp only [expand, table, map_map]
  rw [count_cp, count_cp]
  refine congrArg product (map_congr_left fun r hr => ?_)
  have passes := all_eq_true.1 distinct _ (mem_map_of_mem hr)
  simp only [Function.comp]
  rw [← count_filter passes, prune_row, count_filter passes]

namespace IsView
variable {view : {α : Type} → Matrix α → Matrix α} {move : Cell → Cell} (v : IsView s view move)
  {m : Matrix (List α)}
include v

omit [Inhabited α] in
theorem pruneBy_within (sq : Square s m) : Within (pruneBy view m) m := by
  obtain ⟨cell, rfl⟩ := sq.is_table
  have rows (f : Cell → List α) : (table s f).map pruneRow
      = table s fun p => remove (fixed ((range s.side).map fun c => f (p.1, c))) (f p) := by
    simp [table, pruneRow]
  simp only [pruneBy, Function.comp_apply, v.of_table, rows]
  exact Within.of_tables fun p hp => by simpa [v.twice p hp] using remove_sublist _ (cell p)

/-- Push the test of one view inside `expand`, use `prune_row` there, and pull it out again. -/
theorem pruneBy_keeps (tested : ∀ g : Matrix α, complete s g → (view g).all nodups) (sq : Square s m) :
    solutions s (pruneBy view m) = solutions s m := by
  refine filter_eq_of_counts (v.pruneBy_within sq).expand_sublist fun g there passes => ?_
  have hg := sq.of_mem_expand there
  have pruned : Square s ((view m).map pruneRow) := by simpa [Square, pruneRow] using v.square sq
  calc count g (expand (pruneBy view m))
    _ = count (view g) (expand ((view m).map pruneRow)) := by
      rw [← v.count_view (v.square hg) pruned, v.involution hg]; rfl
    _ = count (view g) (expand (view m)) := count_pruned_rows (v.square hg) (v.square sq) (tested g passes)
    _ = count g (expand m) := v.count_view hg sq

end IsView

variable {m : Matrix (List α)}

omit [Inhabited α] in
theorem prune_within (sq : Square s m) : Within (prune s m) m :=
  have byRows := rows_isView.pruneBy_within sq
  have byCols := cols_isView.pruneBy_within (byRows.square sq)
  (boxs_isView.pruneBy_within ((byCols.trans byRows).square sq)).trans (byCols.trans byRows)

theorem prune_keeps (sq : Square s m) : solutions s (prune s m) = solutions s m := by
  have afterRows := (rows_isView.pruneBy_within sq).square sq
  have afterCols := (cols_isView.pruneBy_within afterRows).square afterRows
  simp only [prune, Function.comp_apply]
  rw [boxs_isView.pruneBy_keeps ?_ afterCols, cols_isView.pruneBy_keeps ?_ afterRows, rows_isView.pruneBy_keeps ?_ sq]
  all_goals simp +contextual only [complete, Bool.and_eq_true, implies_true]

/-- **`solvePrune` gives the very list that `solveNaive` does.** -/
theorem solvePrune_eq {puzzle : Matrix Nat} (sq : Square s puzzle) : solvePrune s puzzle = solveNaive s puzzle :=
  prune_keeps sq.choices

end Pearl
