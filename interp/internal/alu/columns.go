package alu

import (
	"unsafe"

	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/workitem"
)

// columns allocates columns, runs loops over them, and caches those that loops often need.
type columns struct {
	capacity  LaneSet // the lanes that a column has room for
	slab      []uint64
	slabWords int

	args           lanes.Args
	repeatedChunks *[operandSlots][8][lanes.Chunk]uint64
	stride         [lanes.Chunk]uint32
	patterns       [12]pattern
	patternClock   uint32
	coordinates    [4]pattern
}

func (c *columns) init(width int) {
	all := workitem.Span(0, width)
	c.capacity.Set(&all)
	c.repeatedChunks = new([operandSlots][8][lanes.Chunk]uint64)
}

// Width returns how many lanes a column has room for.
func (c *columns) Width() int { return c.capacity.Count }

// newColumn staggers columns by a cache line, so that a loop's loads and stores do not alias.
func (c *columns) newColumn(class lanes.Class) unsafe.Pointer {
	words := len(workitem.Lanes{})
	if class != lanes.Bool {
		words = c.Width()/lanes.Chunk*int(class.ChunkBytes())/8 + 8
	}
	if len(c.slab) < words {
		c.slabWords = min(max(2*c.slabWords, 1024, words), 1<<13)
		c.slab = make([]uint64, c.slabWords)
	}
	column := unsafe.Pointer(&c.slab[0])
	c.slab = c.slab[words:]
	return column
}

// Scratch is a working column, wide enough for any class, that is allocated when it is first needed.
type Scratch struct{ column unsafe.Pointer }

// Column returns a scratch column's memory.
func (c *columns) Column(s *Scratch) unsafe.Pointer {
	if s.column == nil {
		s.column = c.newColumn(lanes.W64)
	}
	return s.column
}

// At32 returns one lane of a W32 column.
func At32(column unsafe.Pointer, lane int) *uint32 { return (*uint32)(unsafe.Add(column, lane*4)) }

// At64 returns one lane of a W64 column.
func At64(column unsafe.Pointer, lane int) *uint64 { return (*uint64)(unsafe.Add(column, lane*8)) }

// Bytes returns some bytes of a column.
func Bytes(column unsafe.Pointer, start, size int) []byte {
	return unsafe.Slice((*byte)(unsafe.Add(column, start)), size)
}

// A Source is an operand of a loop. The zero Source stands for one that the operation lacks.
type Source struct {
	column unsafe.Pointer
	step   uintptr
}

// Words returns a W32 column as a Source.
func Words(column unsafe.Pointer) Source { return Source{column, lanes.Chunk * 4} }

// A slot holds the chunks for one of a loop's operands, so that the others leave them alone.
type slot int

const (
	slotA slot = iota
	slotB
	slotC
	// slotMaterialise is for Materialise, which runs while its caller holds chunks in the others.
	slotMaterialise
	operandSlots
)

// source returns a register as one of a loop's operands.
func (u *Unit) source(s slot, x *Register) Source {
	switch {
	case x.Flags&(Varying|materialised) != 0:
		return Source{x.column, x.Class.ChunkBytes()}
	case x.Flags&Affine != 0:
		return Source{u.Materialise(x), x.Class.ChunkBytes()}
	}
	return u.repeated(s, x.Class, x.Bits)
}

// Source returns a register as a loop's first operand.
func (u *Unit) Source(x *Register) Source { return u.source(slotA, x) }

// Constant returns a W32 value in every lane, as a loop's second operand.
func (c *columns) Constant(value int64) Source { return c.repeated(slotB, lanes.W32, uint64(value)) }

// repeated returns one value in every lane. Each slot has a few chunks, which are refilled only when
// the value is not among them.
func (c *columns) repeated(s slot, class lanes.Class, value uint64) Source {
	switch class {
	case lanes.W32:
		value = value<<32 | value&(1<<32-1)
	case lanes.Bool:
		value = -value
	}
	const fibonacciHash = 0x9e3779b97f4a7c15
	chunk := &c.repeatedChunks[s][value*fibonacciHash>>61]
	if chunk[0] != value {
		lanes.Splat64(unsafe.Pointer(chunk), value, 1)
	}
	return Source{unsafe.Pointer(chunk), 0}
}

// Apply runs an operation's loop over the chunks of a set.
func (c *columns) Apply(op lanes.Op, set *LaneSet, dst unsafe.Pointer, x, y, z Source) {
	loop, step := lanes.Loops[op], lanes.Infos[op].Result.ChunkBytes()
	args := &c.args
	args.Step[0] = x.step
	args.Step[1] = y.step
	args.Step[2] = z.step
	for first, end := range set.ChunkSpans() {
		start := uintptr(first)
		args.Chunks = end - first
		args.Dst = unsafe.Add(dst, start*step)
		args.Src[0] = unsafe.Add(x.column, start*x.step)
		args.Src[1] = unsafe.Add(y.column, start*y.step)
		args.Src[2] = unsafe.Add(z.column, start*z.step)
		loop(args)
	}
}

// A pattern is the column of what some strides add in each lane, modulo 2³².
type pattern struct {
	strides workitem.Strides
	column  unsafe.Pointer
	valid   bool
	used    uint32
}

// Pattern returns the W32 column of what some strides add in each lane. It stays valid for the next
// few calls.
func (u *Unit) Pattern(strides *workitem.Strides) unsafe.Pointer {
	u.patternClock++
	oldest := &u.patterns[0]
	for i := range u.patterns {
		p := &u.patterns[i]
		if p.strides.Equal(strides) && p.valid {
			p.used = u.patternClock
			return p.column
		}
		if p.used < oldest.used {
			oldest = p
		}
	}
	column := oldest.column
	if column == nil {
		column = u.newColumn(lanes.W32)
	}
	*oldest = pattern{strides: *strides, column: column, valid: true, used: u.patternClock}
	lanes.Splat32(column, 0, u.capacity.Chunks())
	for d, stride := range strides {
		if stride != 0 {
			// Its own chunk, since the caller may be holding those of every slot.
			factor := unsafe.Pointer(&u.stride)
			lanes.Splat32(factor, uint32(stride), 1)
			u.Apply(lanes.MulAdd32, &u.capacity, column, Words(u.coordinate(d)), Source{column: factor}, Words(column))
		}
	}
	return column
}

// coordinate returns the column of one of the lanes' coordinates.
func (u *Unit) coordinate(d int) unsafe.Pointer {
	c := &u.coordinates[d]
	if c.column == nil {
		c.column = u.newColumn(lanes.W32)
	}
	if !c.valid {
		for lane, coordinates := range u.Batch.Coordinates {
			*At32(c.column, lane) = uint32(coordinates[d])
		}
		c.valid = true
	}
	return c.column
}

func (c *columns) forgetPatterns() {
	for i := range c.patterns {
		c.patterns[i].valid = false
	}
	for d := range c.coordinates {
		c.coordinates[d].valid = false
	}
}
