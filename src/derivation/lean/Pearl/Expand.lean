import Pearl.Views

/-!
# `expand`, and viewing before or after it

A grid is in `expand m` as often as there are ways to pick its digits, which is a product over the cells.
A view only reorders that product.
-/
namespace Pearl
open List

variable {α : Type} {s : Shape}

theorem rows_of_mem_expand {g : Matrix α} {m : Matrix (List α)} (h : g ∈ expand m) :
    ∀ row ∈ m, ∃ picked ∈ g, picked ∈ cp row := fun row there =>
  (mem_cp.1 h).right (cp row) (mem_map_of_mem there)

theorem Square.of_mem_expand {g : Matrix α} {m : Matrix (List α)} (sq : Square s m) (h : g ∈ expand m) :
    Square s g := by
  refine ⟨by simpa [sq.1] using (mem_cp.1 h).length_eq, fun picked there => ?_⟩
  obtain ⟨_, one, picks⟩ := (mem_cp.1 h).left picked there
  obtain ⟨row, there, rfl⟩ := mem_map.1 one
  rw [(mem_cp.1 picks).length_eq, sq.2 row there]

section
variable [DecidableEq α]

theorem count_expand (digit : Cell → α) (cell : Cell → List α) :
    count (table s digit) (expand (table s cell)) = product (s.cells.map fun p => count (digit p) (cell p)) := by
  simp only [expand, table, map_map, Function.comp_def, count_cp, Shape.cells, map_flatMap, product_flatMap]

theorem mem_expand {digit : Cell → α} {cell : Cell → List α} :
    table s digit ∈ expand (table s cell) ↔ ∀ p, s.Has p → digit p ∈ cell p := by
  rw [← count_pos_iff, count_expand, product_pos]
  simp only [forall_mem_map, mem_cells, count_pos_iff]

/-- No cell has the same choice twice. -/
def Tidy (m : Matrix (List α)) : Prop := ∀ row ∈ m, ∀ cell ∈ row, cell.Nodup

variable [Inhabited α] {m : Matrix (List α)}

theorem nodup_expand (sq : Square s m) (tidy : Tidy m) : (expand m).Nodup := by
  refine nodup_iff_count.2 fun g => ?_
  by_cases there : g ∈ expand m
  · obtain ⟨digit, rfl⟩ := (sq.of_mem_expand there).is_table
    obtain ⟨cell, rfl⟩ := sq.is_table
    rw [count_expand]
    refine product_le_one (forall_mem_map.2 fun p hp => nodup_iff_count.1 ?_ _)
    have ⟨hr, hc⟩ := mem_cells.1 hp
    exact tidy _ (mem_map_of_mem (mem_range.2 hr)) _ (mem_map_of_mem (mem_range.2 hc))
  · simp [count_eq_zero.2 there]

theorem IsView.count_view {view : {α : Type} → Matrix α → Matrix α} {move : Cell → Cell}
    (v : IsView s view move) {g : Matrix α} (hg : Square s g) (hm : Square s m) :
    count (view g) (expand (view m)) = count g (expand m) := by
  obtain ⟨digit, rfl⟩ := hg.is_table
  obtain ⟨cell, rfl⟩ := hm.is_table
  rw [v.of_table, v.of_table, count_expand, count_expand,
    ← product_perm (v.moves_cells.map fun p => count (digit p) (cell p)), map_map]
  rfl

end

/-- To view every grid of a matrix, view the matrix first. The grids then come in another order. -/
theorem IsView.expand_view [Inhabited α] {view : {α : Type} → Matrix α → Matrix α} {move : Cell → Cell}
    (v : IsView s view move) {m : Matrix (List α)} (sq : Square s m) :
    (expand m).map view ~ expand (view m) := by
  classical
  refine perm_iff_count.2 fun g => ?_
  by_cases hg : Square s g
  · rw [← v.count_view hg (v.square sq), v.involution sq, count, count, countP_map]
    refine countP_congr fun other there => ?_
    have := v.involution (sq.of_mem_expand there)
    have := v.involution hg
    grind
  · rw [count_eq_zero.2, count_eq_zero.2 fun h => hg ((v.square sq).of_mem_expand h)]
    exact fun h => let ⟨_, there, e⟩ := mem_map.1 h; hg (e ▸ v.square (sq.of_mem_expand there))

end Pearl
