package ir

import (
	"fmt"
	"strings"
)

// String returns the type as C writes it: "const float *".
func (t *SourceType) String() string { return t.Declare("") }

// Declare returns the C declaration of name with this type: "float tile[4][4]".
func (t *SourceType) Declare(name string) string {
	if t == nil {
		return joinWords("void", name)
	}
	var constant, volatile string
	if t.Const {
		constant = "const"
	}
	if t.Volatile {
		volatile = "volatile"
	}
	base := t.Name
	switch {
	case t.Kind == SourcePointer:
		name = "*" + joinWords(constant, volatile, name)
		if t.Elem != nil && t.Elem.Kind == SourceArray {
			name = "(" + name + ")"
		}
		return t.Elem.Declare(name)
	case t.Kind == SourceArray && t.Len == 0:
		return t.Elem.Declare(name + "[]")
	case t.Kind == SourceArray:
		return t.Elem.Declare(fmt.Sprintf("%s[%d]", name, t.Len))
	case base != "":
	case t.Kind == SourceVector:
		base = fmt.Sprintf("%s%d", t.Elem, t.Len)
	case t.Kind == SourceStruct:
		base = "struct {...}"
	case t.Kind == SourceUnion:
		base = "union {...}"
	default:
		base = "void"
	}
	if strings.HasPrefix(name, "[") {
		return joinWords(constant, volatile, base) + name
	}
	return joinWords(constant, volatile, base, name)
}

// Path returns the members and subscripts that lead to size bytes at offset inside one value of
// the type, such as "[2][3].pos.x". It goes as deep as still contains all of those bytes.
func (t *SourceType) Path(offset, size int64) string {
	if t == nil || offset < 0 {
		return ""
	}
	size = max(size, 1)
	switch t.Kind {
	case SourceArray, SourceVector:
		if t.Elem == nil || t.Elem.Size <= 0 {
			return ""
		}
		i, rest := offset/t.Elem.Size, offset%t.Elem.Size
		switch {
		case size > t.Elem.Size-rest || i >= t.Len && t.Len > 0:
			return ""
		case t.Kind == SourceArray:
			return fmt.Sprintf("[%d]%s", i, t.Elem.Path(rest, size))
		case t.Len <= 4 && i < 4:
			return "." + "xyzw"[i:i+1]
		case t.Len <= 16:
			return fmt.Sprintf(".s%x", i)
		}
		return fmt.Sprintf("[%d]", i)
	case SourceStruct, SourceUnion:
		f := t.fieldAt(offset, size)
		if f == nil {
			return ""
		}
		inner := f.Type.Path(offset-f.Offset, size)
		if f.Name == "" { // an anonymous member or a base class
			return inner
		}
		return "." + f.Name + inner
	}
	return ""
}

// fieldAt returns the member that holds the bytes, preferring one that they fill.
func (t *SourceType) fieldAt(offset, size int64) *Field {
	var first *Field
	for i := range t.Fields {
		f := &t.Fields[i]
		start, end := f.span()
		if offset == start && offset+size == end {
			return f
		}
		if first == nil && offset >= start && size <= end-offset {
			first = f
		}
	}
	return first
}

// span returns the bytes that a member occupies.
func (f *Field) span() (start, end int64) {
	if f.Bits > 0 {
		return f.Offset + int64(f.BitOffset/8), f.Offset + int64(f.BitOffset+f.Bits+7)/8
	}
	return f.Offset, f.Offset + f.Type.Size
}

// bitsIn returns the bits that a bit-field takes of a byte in its span.
func (f *Field) bitsIn(offset int64) byte {
	first := int64(f.BitOffset) - 8*(offset-f.Offset) // negative if it starts in an earlier byte
	end := min(first+int64(f.Bits), 8)
	return byte(uint(1)<<end - 1<<max(first, 0))
}

// IsPadding reports whether the byte at offset belongs to no member or element: a struct's gaps
// and tail, what no member of a union covers, and the fourth lane of a 3-vector.
func (t *SourceType) IsPadding(offset int64) bool { return t.PaddingBits(offset) == 0xff }

// PaddingBits is IsPadding bit by bit, which tells apart what bit-fields leave over.
func (t *SourceType) PaddingBits(offset int64) byte {
	switch {
	case t == nil || offset < 0:
	case t.Kind == SourceArray && t.Elem != nil && t.Elem.Size > 0:
		return t.Elem.PaddingBits(offset % t.Elem.Size)
	case offset >= t.Size:
	case t.Kind == SourceVector && offset >= t.Len*t.Elem.Size:
		return 0xff
	case t.Kind == SourceStruct || t.Kind == SourceUnion:
		padding := byte(0xff)
		for i := range t.Fields {
			f := &t.Fields[i]
			if start, end := f.span(); offset < start || offset >= end || f.Filler {
				continue
			}
			if f.Bits > 0 {
				padding &^= f.bitsIn(offset)
			} else {
				padding &= f.Type.PaddingBits(offset - f.Offset)
			}
		}
		return padding
	}
	return 0
}

// SourceTypeOf returns the source type that stands for an IR type, calling derive the first time.
func (m *Module) SourceTypeOf(t *Type, derive func() *SourceType) *SourceType {
	known, ok := m.sourceTypes.Load(t)
	if !ok {
		known, _ = m.sourceTypes.LoadOrStore(t, derive())
	}
	return known.(*SourceType)
}
