package interp

import (
	"math"
	"strconv"

	"github.com/oclsim/oclsim/internal/base/scalar"
	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// A marker runs the instructions that mark results, and remembers their operands for reports.
type marker struct {
	alu   *alu.Unit
	marks []*code.Mark
	// noted holds, by mark, the operands with which each lane last made it.
	noted map[int]*notedOperands
}

type notedOperands struct {
	lanes  workitem.Lanes
	values [][3]uint64 // by lane
}

func (m *marker) start() { clear(m.noted) }

func (m *marker) note(mark, lane, operand int, value uint64) {
	if m.noted == nil {
		m.noted = map[int]*notedOperands{}
	}
	if m.noted[mark] == nil {
		m.noted[mark] = &notedOperands{values: make([][3]uint64, m.alu.Batch.Lanes)}
	}
	m.noted[mark].lanes.Add(lane)
	m.noted[mark].values[lane][operand] = value
}

// checked runs a checked operation. Its result is in a register of its own.
func (m *marker) checked(in *code.Instr, result, x, y *alu.Register) {
	u := m.alu
	plain, _ := code.Unchecked(in.Op)
	u.Op(plain.Wide(result.Class), result, x, y, &u.Zero)
	xLow, xHigh := u.Bounds(x)
	yLow, yHigh := u.Bounds(y)
	if !code.MayOverflow(in.Op, result.Class, xLow, xHigh, yLow, yHigh) {
		return
	}
	mark, unsigned := code.MarkOf(uint64(in.Imm))
	var faulty workitem.Lanes
	for lane := range u.Active.All() {
		a, b := code.Signed(x.Class, u.Lane(x, lane)), code.Signed(y.Class, u.Lane(y, lane))
		overflows := code.Overflows(in.Op, result.Class, a, b)
		if unsigned != 0 { // a negative factor is a step backwards
			overflows = a > 0 && b > 0 && a*b > math.MaxUint32
		}
		if overflows && result.Undefined(lane).Bits == 0 {
			faulty.Add(lane)
			m.note(mark, lane, 0, u.Lane(x, lane))
			m.note(mark, lane, 1, u.Lane(y, lane))
		}
	}
	u.Redefine(result, &faulty, markOf(mark, result))
}

func markOf(mark int, x *alu.Register) alu.UndefinedBits {
	return alu.UndefinedBits{Bits: x.Class.Mask(), Origin: code.FirstMarkOrigin + code.Origin(mark)}
}

// guard runs a Guard. A lane that has undefined bits already keeps those.
func (m *marker) guard(in *code.Instr, result, sound, value, operand *alu.Register) {
	u := m.alu
	u.Assign(result, value, &u.Active)
	faulty, some := u.FalseLanes(sound)
	if !some {
		return
	}
	mark, index := code.MarkOf(uint64(in.Imm))
	marked := markOf(mark, result)
	marked.Bits &= ^uint64(0) >> (64 - m.marks[mark].Bits)
	for lane := range faulty.All() {
		if undefined := result.Undefined(lane); undefined.Bits != 0 && undefined.Origin != marked.Origin {
			faulty.Remove(lane)
		} else {
			m.note(mark, lane, index, u.Lane(operand, lane))
		}
	}
	u.Redefine(result, &faulty, marked)
}

// unmark runs an Unmark.
func (m *marker) unmark(result, finite, value *alu.Register) {
	u := m.alu
	u.Assign(result, value, &u.Active)
	undefined, some := alu.UndefinedLanes(&u.Active.Lanes, result)
	if !some {
		return
	}
	var cleared workitem.Lanes
	for lane := range undefined.All() {
		mark, isMark := result.Undefined(lane).Origin.Mark()
		if isMark && m.marks[mark].Kind == plugins.NotFinite && u.Lane(finite, lane) != 0 {
			cleared.Add(lane)
		}
	}
	u.Redefine(result, &cleared, alu.UndefinedBits{})
}

// describe returns the event for a use of a mark by some lanes. They may have it from another lane.
func (m *marker) describe(index int, users *workitem.Lanes) plugins.Arithmetic {
	mark := m.marks[index]
	event := plugins.Arithmetic{Kind: mark.Kind, Operation: mark.Site, Name: mark.Name, Bits: mark.Bits, Lane: users.First()}
	noted := m.noted[index]
	if noted == nil { // a debugger has gone back to a checkpoint
		return event
	}
	if !noted.lanes.Has(event.Lane) {
		event.Lane = noted.lanes.First()
	}
	for i, format := range mark.Operands {
		event.Operands = append(event.Operands, formatOperand(format, noted.values[event.Lane][i]))
	}
	return event
}

func formatOperand(format code.Format, bits uint64) string {
	switch {
	case format.Float:
		return strconv.FormatFloat(scalar.Float(bits, format.Bits), 'g', -1, format.Bits)
	case format.Signed:
		return strconv.FormatInt(int64(bits<<(64-format.Bits))>>(64-format.Bits), 10)
	}
	return strconv.FormatUint(bits, 10)
}
