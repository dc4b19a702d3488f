package ir

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Layout gives the sizes and alignments of types, as a datalayout string states them.
// Goroutines may share it.
type Layout struct {
	AllocaSpace, ProgramSpace, GlobalSpace int // the default address spaces

	ints, floats, vectors, pointers []alignRule
	aggregateAlign                  int64
	structs                         sync.Map // *Type to *structLayout
}

// An alignRule is keyed by a width in bits or, for pointers, by an address space.
type alignRule struct {
	key, bits int
	align     int64
}

type structLayout struct {
	size, align int64
	offsets     []int64
}

// sizeCeiling is where sizes saturate, so that an absurd type is huge and never negative.
const sizeCeiling = 1 << 60

// DefaultLayout returns the datalayout string of a module that states none. With no triple that
// is 64-bit SPIR's.
func DefaultLayout(triple string) string {
	switch Arch(triple) {
	case "spir", "spirv32", "nvptx", "i386", "i686", "arm", "riscv32", "wasm32":
		return "e-p:32:32-i64:64"
	case "amdgcn":
		return "e-p2:32:32-p3:32:32-p5:32:32-p6:32:32-i64:64-A5-G1"
	}
	return "e-i64:64"
}

// ParseLayout reads a datalayout string. What it leaves out has LLVM's default.
func ParseLayout(spec string) (*Layout, error) {
	l := &Layout{
		ints:           []alignRule{{key: 1, align: 1}, {key: 8, align: 1}, {key: 16, align: 2}, {key: 32, align: 4}, {key: 64, align: 4}},
		pointers:       []alignRule{{bits: 64, align: 8}},
		aggregateAlign: 1,
	}
	for part := range strings.SplitSeq(spec, "-") {
		if part == "" {
			continue
		}
		if err := l.apply(part); err != nil {
			return nil, fmt.Errorf("datalayout part %q: %w", part, err)
		}
	}
	return l, nil
}

// apply reads one part of a datalayout string: a letter, then numbers that colons separate.
func (l *Layout) apply(part string) error {
	kind, rest := part[0], part[1:]
	if kind == 'E' {
		return errors.New("big-endian targets are not supported")
	}
	if !strings.ContainsRune("ifvpaAPG", rune(kind)) {
		return nil
	}
	if kind == 'p' {
		rest = strings.TrimLeft(rest, "ue")
	}
	numbers, err := leadingNumbers(rest)
	if err != nil {
		return err
	}
	switch key := numbers[0]; kind {
	case 'A':
		l.AllocaSpace = key
	case 'P':
		l.ProgramSpace = key
	case 'G':
		l.GlobalSpace = key
	case 'p':
		size, align := numbers[1], numbers[2]
		if size == 0 || size%8 != 0 {
			return errors.New("a pointer's size must be a whole number of bytes")
		}
		return l.setRule(kind, alignRule{key: key, bits: size}, align)
	default:
		align := numbers[1]
		return l.setRule(kind, alignRule{key: key}, align)
	}
	return nil
}

// leadingNumbers reads the first three fields of a part. One that is empty or missing is 0.
func leadingNumbers(text string) (numbers [3]int, err error) {
	for i := range numbers {
		field, rest, _ := strings.Cut(text, ":")
		text = rest
		if field == "" {
			continue
		}
		n, err := strconv.ParseUint(field, 10, 24)
		if err != nil {
			return numbers, fmt.Errorf("%q is not a number below 2^24", field)
		}
		numbers[i] = int(n)
	}
	return numbers, nil
}

func (l *Layout) setRule(kind byte, rule alignRule, alignBits int) error {
	if kind == 'a' {
		alignBits = max(alignBits, 8)
	}
	if alignBits < 8 || alignBits&(alignBits-1) != 0 {
		return errors.New("an alignment must be a power of two of at least 8 bits")
	}
	rule.align = int64(alignBits / 8)
	switch kind {
	case 'a':
		l.aggregateAlign = rule.align
	case 'i':
		l.ints = withRule(l.ints, rule)
	case 'f':
		l.floats = withRule(l.floats, rule)
	case 'v':
		l.vectors = withRule(l.vectors, rule)
	case 'p':
		l.pointers = withRule(l.pointers, rule)
	}
	return nil
}

func withRule(rules []alignRule, rule alignRule) []alignRule {
	i, found := slices.BinarySearchFunc(rules, rule, func(a, b alignRule) int { return a.key - b.key })
	if found {
		rules[i] = rule
		return rules
	}
	return slices.Insert(rules, i, rule)
}

func (l *Layout) pointer(addrSpace int) alignRule {
	for _, rule := range l.pointers {
		if rule.key == addrSpace {
			return rule
		}
	}
	return l.pointers[0]
}

// PointerBits returns the width of a pointer into an address space.
func (l *Layout) PointerBits(addrSpace int) int { return l.pointer(addrSpace).bits }

// Bits returns the width of a scalar or vector, which a bitcast must keep.
func (l *Layout) Bits(t *Type) int64 {
	switch t.Kind {
	case Pointer, TargetExt:
		return int64(l.PointerBits(t.AddrSpace))
	case Vector:
		return t.Len * l.Bits(t.Elem)
	}
	return int64(t.Bits)
}

// StoreSize returns the number of bytes that a store of t writes: 12 for <3 x float>.
func (l *Layout) StoreSize(t *Type) int64 {
	switch t.Kind {
	case Array:
		hi, lo := bits.Mul64(uint64(t.Len), uint64(l.Size(t.Elem)))
		if hi != 0 || lo > sizeCeiling {
			return sizeCeiling
		}
		return int64(lo)
	case Struct:
		return l.structLayout(t).size
	}
	return (l.Bits(t) + 7) / 8
}

// Size returns the distance between two values of t in an array: 16 for <3 x float>.
func (l *Layout) Size(t *Type) int64 {
	if t.Kind == Array {
		return l.StoreSize(t)
	}
	return RoundUp(l.StoreSize(t), l.Align(t))
}

// Align returns the ABI alignment of t in bytes.
func (l *Layout) Align(t *Type) int64 {
	rules := l.floats
	switch t.Kind {
	case Int:
		for _, rule := range l.ints {
			if rule.key >= t.Bits {
				return rule.align
			}
		}
		return l.ints[len(l.ints)-1].align
	case Pointer, TargetExt:
		return l.pointer(t.AddrSpace).align
	case Array:
		return l.Align(t.Elem)
	case Struct:
		if t.Packed {
			return 1
		}
		return max(l.structLayout(t).align, l.aggregateAlign)
	case Vector:
		rules = l.vectors
	}
	width := l.Bits(t)
	for _, rule := range rules {
		if int64(rule.key) == width {
			return rule.align
		}
	}
	return 1 << bits.Len64(uint64(max(width-1, 0)/8)) // its size, rounded up to a power of two
}

// FieldOffset returns the offset in bytes of field i of a struct.
func (l *Layout) FieldOffset(t *Type, i int) int64 { return l.structLayout(t).offsets[i] }

func (l *Layout) structLayout(t *Type) *structLayout {
	if s, ok := l.structs.Load(t); ok {
		return s.(*structLayout)
	}
	s := &structLayout{align: 1, offsets: make([]int64, len(t.Fields))}
	for i, field := range t.Fields {
		if !t.Packed {
			align := l.Align(field)
			s.size = RoundUp(s.size, align)
			s.align = max(s.align, align)
		}
		s.offsets[i] = s.size
		s.size = min(s.size+l.Size(field), sizeCeiling)
	}
	s.size = RoundUp(s.size, s.align)
	l.structs.Store(t, s)
	return s
}

// RoundUp rounds a size up to an alignment, which is a power of two.
func RoundUp(n, align int64) int64 { return (n + align - 1) &^ (align - 1) }
