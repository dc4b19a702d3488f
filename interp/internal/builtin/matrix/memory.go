package matrix

// In wmma's loads and stores each lane accesses the elements that it holds.

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/collective"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

// rowAlignment is what a row in memory needs, unless it is shorter.
const rowAlignment = 16

// A Stored is a fragment's matrix in memory.
type Stored struct {
	Fragment
	ByRows bool
	Start  emit.Value // a pointer
	Stride emit.Value // an I32 count of elements; none if there are no gaps
}

// Exists reports whether wmma can load such a matrix.
func (s Stored) Exists() bool {
	if s.Role != Sums {
		f := s.Format.family()
		wholeBytes := s.Format.element().Bits >= 8
		return f != nil && slices.Contains(f.wmma, s.Shape) && (wholeBytes || s.linesAreAdjacent())
	}
	for format := range formats {
		if f := format.family(); f != nil && slices.Contains(f.wmma, s.Shape) && slices.Contains(f.sums, s.Format) {
			return true
		}
	}
	return false
}

// linesAreAdjacent reports whether the elements of a line lie end to end.
func (s Stored) linesAreAdjacent() bool { return s.ByRows == s.linesAreRows() }

// A piece is what a lane reads or writes of a run in one access.
type piece struct {
	unit  emit.Type
	units int
}

func (s Stored) piece() piece {
	switch {
	case !s.linesAreAdjacent():
		return piece{s.Format.element(), 1}
	case s.Format.element().Bits < 32:
		return piece{emit.I32, 1}
	}
	return piece{s.Format.element(), s.run()}
}

// Load returns the fragment's registers.
func (s Stored) Load(c *call.Call) []emit.Value {
	piece := s.piece()
	var units []emit.Value
	w := s.begin(c)
	w.checkAlignment(func(_ int, p emit.Value, align int64) { c.Load(p, piece.unit, piece.units, align) })
	for _, p := range w.pointers(s.blocks()) {
		units = append(units, c.Load(p, piece.unit, piece.units, 1)...)
	}
	registers := c.Reinterpret(units, s.Format.Register(), s.distinctRegisters())
	return slices.Repeat(registers, s.Registers()/len(registers))
}

// Store writes the fragment's registers.
func (s Stored) Store(c *call.Call, registers []emit.Value) {
	piece := s.piece()
	units := c.Reinterpret(registers, piece.unit, len(registers)*s.Format.Register().Bits/piece.unit.Bits)
	store := func(i int, p emit.Value, align int64) { c.Store(p, units[i*piece.units:][:piece.units], align) }
	w := s.begin(c)
	w.checkAlignment(store)
	for i, p := range w.pointers(s.blocks()) {
		store(i, p, 1)
	}
}

// A walk finds a lane's pieces of a matrix in memory.
type walk struct {
	Stored
	call      *call.Call
	length    int        // of a row in memory, in elements
	pitch     emit.Value // from one such row to the next, in bytes
	line, own emit.Value // the lane's line in each block, and its run in that line
}

func (s Stored) begin(c *call.Call) walk {
	lines, depth := s.extent()
	w := walk{Stored: s, call: c, length: lines}
	if s.linesAreAdjacent() {
		w.length = depth
	}
	if !w.Stride.Valid() {
		w.Stride = c.Int(emit.I32, int64(w.length))
	}
	awaitWarp(c, emit.Uniform{Name: "pointer", Value: s.Start}, emit.Uniform{Name: "stride", Value: w.Stride})
	w.pitch = w.bytes(c.Resize(w.Stride, emit.I64, false))
	lane := c.Resize(collective.SubGroupLocalID(c), emit.I64, false)
	w.line = c.Div(lane, w.number(lanes.SliceDepth), false)
	w.own = numeric.Masked(c, lane, lanes.SliceDepth-1)
	return w
}

func (w walk) number(n int) emit.Value { return w.call.Int(emit.I64, int64(n)) }

func (w walk) bytes(elements emit.Value) emit.Value {
	width := w.Format.element().Bits
	if width < 8 {
		return w.call.Div(elements, w.number(8/width), false)
	}
	return w.call.Mul(elements, w.number(width/8))
}

// offset returns how many bytes from the start an element is.
func (w walk) offset(line, depth emit.Value) emit.Value {
	c := w.call
	if w.linesAreAdjacent() {
		return c.Add(c.Mul(line, w.pitch), w.bytes(depth))
	}
	return c.Add(c.Mul(depth, w.pitch), w.bytes(line))
}

// pointers returns those to the lane's pieces of some blocks.
func (w walk) pointers(blocks []block) (pointers []emit.Value) {
	c := w.call
	first := c.Offset(w.Start, w.offset(w.line, c.Mul(w.own, w.number(w.run()))), 1)
	pieces := w.run()
	if w.linesAreAdjacent() {
		pieces = 1
	}
	for _, b := range blocks {
		for i := range pieces {
			pointers = append(pointers, c.Offset(first, w.offset(w.number(b.line), w.number(b.depth+i)), 1))
		}
	}
	return pointers
}

// checkAlignment has the engine report a start or a stride that misaligns a row. The lanes that hold
// the starts of the first rows then make their accesses once more, with the alignment of a row.
func (w walk) checkAlignment(access func(piece int, p emit.Value, align int64)) {
	c := w.call
	align := int64(min(rowAlignment, w.length*w.Format.element().Bits/8))
	misaligned := c.NonZero(numeric.Masked(c, c.Or(w.Start.Offset(), w.pitch), align-1))
	placeInRow := w.line
	if w.linesAreAdjacent() {
		placeInRow = w.own
	}
	c.If(c.Freeze(misaligned), func() {
		c.If(c.Not(c.NonZero(placeInRow)), func() {
			for i, p := range w.pointers(w.blocks()[:1]) {
				access(i, p, align)
			}
		}, nil)
	}, nil)
}
