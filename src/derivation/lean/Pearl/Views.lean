import Pearl.Lists

/-!
# The three views

A list of lists carries no shape, so a square is first seen as a table of a function of its cells. A view
is then a way of moving cells that is its own inverse, and all that is needed of `rows`, `cols` and `boxs`
follows from that.
-/
namespace Pearl
open List

variable {α β : Type} {s : Shape}

/-- A row and a column, from 0. -/
abbrev Cell := Nat × Nat

def Shape.Has (s : Shape) (p : Cell) : Prop := p.1 < s.side ∧ p.2 < s.side

def table (s : Shape) (f : Cell → α) : Matrix α :=
  (range s.side).map fun r => (range s.side).map fun c => f (r, c)

def entry [Inhabited α] (m : Matrix α) (p : Cell) : α := m[p.1]![p.2]!

theorem square_table (f : Cell → α) : Square s (table s f) := by
  simp [Square, table]

theorem eq_map_range [Inhabited α] (xs : List α) : xs = (range xs.length).map (xs[·]!) := by
  apply ext_getElem <;> simp +contextual

theorem Square.eq_table [Inhabited α] {m : Matrix α} (h : Square s m) : m = table s (entry m) := by
  refine (eq_map_range m).trans ?_
  rw [h.1]
  refine map_congr_left fun r hr => ?_
  have : m[r]! ∈ m := by simp [h.1, mem_range.1 hr]
  rw [← h.2 _ this]
  exact eq_map_range _

theorem Square.is_table [Inhabited α] {m : Matrix α} (h : Square s m) : ∃ f, m = table s f :=
  ⟨_, h.eq_table⟩

theorem table_congr {f g : Cell → α} (h : ∀ p, s.Has p → f p = g p) : table s f = table s g :=
  map_congr_left fun r hr => map_congr_left fun c hc => h (r, c) ⟨mem_range.1 hr, mem_range.1 hc⟩

theorem entry_table [Inhabited α] (f : Cell → α) {p : Cell} (h : s.Has p) : entry (table s f) p = f p := by
  simp [entry, table, h.1, h.2]

theorem map_table (g : α → β) (f : Cell → α) : (table s f).map (map g) = table s (g ∘ f) := by
  simp [table]

/-- `view` shows at each cell what is at `move` of that cell. -/
structure IsView (s : Shape) (view : {α : Type} → Matrix α → Matrix α) (move : Cell → Cell) : Prop where
  inside : ∀ p, s.Has p → s.Has (move p)
  twice : ∀ p, s.Has p → move (move p) = p
  of_table : ∀ {α} (f : Cell → α), view (table s f) = table s (f ∘ move)

theorem rows_isView : IsView s rows id := ⟨fun _ h => h, fun _ _ => rfl, fun _ => rfl⟩

theorem cols_of_maps {ι κ : Type} (f : ι → κ → α) (js : List κ) : ∀ (is : List ι), is ≠ [] →
    cols (is.map fun i => js.map (f i)) = js.map fun j => is.map (f · j)
  | [i], _ => by simp [cols]
  | i :: i' :: is, _ => by
    have ih := cols_of_maps f js (i' :: is) (by simp)
    simp only [map_cons, cols] at ih ⊢
    simp [ih, zipWith_map, zipWith_self]

theorem Shape.side_pos (s : Shape) : 0 < s.side := Nat.mul_pos s.height_pos s.width_pos

theorem cols_isView : IsView s cols Prod.swap where
  inside _ h := ⟨h.2, h.1⟩
  twice _ _ := rfl
  of_table f := cols_of_maps (fun r c => f (r, c)) _ _ (by have := s.side_pos; simp; omega)

theorem div_mod_of_lt {n i : Nat} (q : Nat) (h : i < n) : (q * n + i) / n = q ∧ (q * n + i) % n = i := by
  rw [Nat.mul_comm, Nat.mul_add_div (by omega), Nat.mul_add_mod, Nat.div_eq_of_lt h, Nat.mod_eq_of_lt h]
  simp

theorem flatten_runs (f : Nat → Nat → α) (count n : Nat) :
    ((range count).map fun j => (range n).map (f j)).flatten
      = (range (count * n)).map fun i => f (i / n) (i % n) := by
  induction count with
  | zero => simp
  | succ count ih =>
    rw [range_succ, map_append, flatten_append, ih, Nat.succ_mul, range_add, map_append]
    simp only [map_cons, map_nil, flatten_cons, flatten_nil, append_nil, map_map, append_cancel_left_eq]
    exact map_congr_left fun i hi => by simp only [Function.comp, div_mod_of_lt count (mem_range.1 hi)]

theorem chop_flatten {n : Nat} (pos : 0 < n) (xss : List (List α)) (h : ∀ xs ∈ xss, xs.length = n) :
    chop n xss.flatten = xss := by
  induction xss with
  | nil => rw [chop]; simp
  | cons xs xss ih =>
    have first := h xs (by simp)
    rw [chop, if_pos (by simp; omega), flatten_cons, take_left' first, drop_left' first,
      ih fun ys hys => h ys (by simp [hys])]

theorem chop_range {n : Nat} (pos : 0 < n) (f : Nat → α) (count : Nat) :
    chop n ((range (count * n)).map f) = (range count).map fun j => (range n).map fun k => f (j * n + k) := by
  refine Eq.trans ?_ (chop_flatten pos _ (by simp))
  simp [flatten_runs, Nat.div_add_mod']

/-- Cell `i` of box `b`, both in reading order. -/
def Shape.inBox (s : Shape) : Cell → Cell
  | (b, i) => (b / s.height * s.height + i / s.width, b % s.height * s.width + i % s.width)

theorem digits_lt {q i count n : Nat} (hq : q < count) (hi : i < n) : q * n + i < count * n := by
  have := Nat.mul_le_mul_right n (Nat.succ_le_of_lt hq)
  rw [Nat.succ_mul] at this
  omega

theorem Shape.div_width_lt {i : Nat} (h : i < s.side) : i / s.width < s.height :=
  (Nat.div_lt_iff_lt_mul s.width_pos).2 h

theorem boxs_isView : IsView s (boxs s) s.inBox where
  inside := fun (b, i) ⟨hb, hi⟩ => by
    refine ⟨?_, digits_lt (Nat.mod_lt _ s.height_pos) (Nat.mod_lt _ s.width_pos)⟩
    rw [Shape.side, Nat.mul_comm s.height]
    exact digits_lt (Nat.div_lt_of_lt_mul hb) (Shape.div_width_lt hi)
  twice := fun (b, i) ⟨_, hi⟩ => by
    simp only [Shape.inBox, div_mod_of_lt _ (Shape.div_width_lt hi),
      div_mod_of_lt _ (Nat.mod_lt i s.width_pos), Nat.div_add_mod']
  of_table f := by
    have some : range s.height ≠ [] := by have := s.height_pos; simp; omega
    simp only [boxs, table, Shape.side, map_map, Function.comp_def, chop_range s.width_pos]
    rw [Nat.mul_comm s.height, chop_range s.height_pos]
    simp only [map_map, Function.comp_def, cols_of_maps _ _ _ some, flatten_runs, Shape.inBox,
      Nat.mul_comm s.height s.width]

def Shape.cells (s : Shape) : List Cell := (range s.side).flatMap fun r => (range s.side).map (r, ·)

theorem mem_cells {p : Cell} : p ∈ s.cells ↔ s.Has p := by
  cases p; simp [Shape.cells, Shape.Has]

theorem nodup_cells : s.cells.Nodup := by
  refine pairwise_flatMap.2 ⟨fun r _ => pairwise_map.2 (nodup_range.imp ?_), nodup_range.imp ?_⟩ <;> grind

namespace IsView
variable {view : {α : Type} → Matrix α → Matrix α} {move : Cell → Cell} (v : IsView s view move)
include v

theorem moves_cells : s.cells.map move ~ s.cells := by
  refine (perm_ext_iff_of_nodup (pairwise_map.2 (nodup_cells.imp_of_mem ?_)) nodup_cells).2 fun p => ?_
  · intro p q hp hq ne same
    exact ne (by rw [← v.twice p (mem_cells.1 hp), same, v.twice q (mem_cells.1 hq)])
  · simp only [mem_map, mem_cells]
    exact ⟨fun ⟨q, hq, e⟩ => e ▸ v.inside q hq, fun hp => ⟨_, v.inside p hp, v.twice p hp⟩⟩

variable [Inhabited α] {m : Matrix α}

theorem square (h : Square s m) : Square s (view m) := by
  obtain ⟨f, rfl⟩ := h.is_table
  exact v.of_table f ▸ square_table _

/-- A view is its own inverse. -/
theorem involution (h : Square s m) : view (view m) = m := by
  obtain ⟨f, rfl⟩ := h.is_table
  rw [v.of_table, v.of_table]
  exact table_congr fun p hp => by simp [v.twice p hp]

/-- A view does not look at the cells. -/
theorem natural (g : α → β) (h : Square s m) : view (m.map (map g)) = (view m).map (map g) := by
  obtain ⟨f, rfl⟩ := h.is_table
  simp only [map_table, v.of_table]
  rfl

end IsView
end Pearl
