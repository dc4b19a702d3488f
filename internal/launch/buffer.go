package launch

import (
	"encoding/hex"
	"errors"
	"fmt"
	"strings"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/front/flatten"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

// buffer is Data that has been given a type and bytes.
type buffer struct {
	*Data
	element element
	shape   []int64 // in numbers, as a .npy file gave it
	object  *memory.Object
	workers workers // that fill it

	valueType *program.Type     // of a value or a variable; nil for a row of elements
	listed    []Pointer         // the buffers that its list of values names
	targets   map[int64]*target // of the pointers that were stored in it, by their offsets
}

// lineError is an error in a list of values, some lines below where the list starts.
type lineError struct {
	error
	lines int
}

// errorIn places an error from building the data, which was for the given purpose.
func (d *Data) errorIn(purpose string, err error) error {
	where := d.Where
	if inner, ok := errors.AsType[lineError](err); ok && where.Line > 0 {
		where.Line += inner.lines
	}
	return where.errorf("%s: %w", purpose, err)
}

// newBuffer settles the type of data. natural is the type that its user expects.
func newBuffer(d *Data, natural element, w workers) (b *buffer, err error) {
	b = &buffer{Data: d, element: natural, workers: w}
	if d.Type != "" {
		b.element, err = elementNamed(d.Type)
	}
	if d.Flat {
		b.element = b.element.flat()
	}
	return b, err
}

// statedSize returns the bytes that Shape asks for, or -1 without one.
func (b *buffer) statedSize() (int64, error) {
	if b.Shape == nil {
		return -1, nil
	}
	size := b.element.size
	if b.InBytes {
		size = 1
	}
	for _, extent := range b.Shape {
		if extent > 0 && size > memory.MaxObjectSize/extent {
			return 0, fmt.Errorf("the size is past the limit of %d GiB", memory.MaxObjectSize>>30)
		}
		size *= extent
	}
	return size, nil
}

// build allocates and fills the buffer. size is -1 to take it from the contents.
func (b *buffer) build(size int64) (err error) {
	switch b.Source {
	case File:
		return b.readFile(size)
	case Bytes:
		return b.decodeBytes(size)
	case Values:
		return b.parseValues(size)
	case Unspecified:
		if b.Members != nil || b.Pointers != nil {
			break // the rest is zero
		}
		return errors.New("it needs contents: values, a fill, a range or a file, or a mark that it is uninitialised")
	}
	if size < 0 {
		return errors.New("it needs a size")
	}
	if b.Source == Fill || b.Source == Ramp {
		if err := b.checkWhole(size); err != nil {
			return err
		}
	}
	b.object, err = memory.New(size)
	if err != nil {
		return err
	}
	switch b.Source {
	case Uninitialized:
		return b.object.Undefine()
	case Fill:
		return b.fill()
	case Ramp:
		return b.fillRamp()
	}
	return nil
}

func (b *buffer) checkWhole(size int64) error {
	unit := b.element.number.size
	name := b.element.number.String()
	if b.element.members != nil {
		unit = b.element.size
		name = b.element.name
	}
	if size%unit != 0 {
		return fmt.Errorf("%s is not a whole number of %s, which takes %d", usertext.Count(size, "byte"), name, unit)
	}
	return nil
}

func (b *buffer) parseValues(size int64) (err error) {
	e := b.element
	count := countWords(b.Text)
	if size < 0 {
		if count%e.width() != 0 {
			return fmt.Errorf("each %s takes %d values, and there are %d", e.name, e.width(), count)
		}
		size = count / e.width() * e.size
	}
	if err := b.checkWhole(size); err != nil {
		return err
	}
	if want := e.numbersIn(size); count != want {
		name := e.number.String()
		if e.members != nil {
			name = e.name
		}
		return fmt.Errorf("%s of %s takes %s, not %d", usertext.Count(size, "byte"), name, usertext.Count(want, "value"), count)
	}
	b.object, err = memory.New(size)
	if err != nil {
		return err
	}
	return b.storeWords(b.object.Bytes(), b.Text)
}

func (b *buffer) storeWords(data []byte, text string) error {
	w := words{rest: text}
	for i := int64(0); w.skip(); i++ {
		n, offset := b.element.at(i)
		word := w.next("")
		value, err := n.parse(word, b.Hex)
		if err != nil && b.Source == Values && b.Scope[word] != nil {
			err = b.listPointer(offset, b.Scope[word])
		}
		if err != nil {
			return lineError{err, w.line}
		}
		n.store(data[offset:], value)
	}
	return nil
}

func (b *buffer) listPointer(offset int64, to *Data) error {
	if flatten.PointerAt(b.element.declared, offset) == nil {
		return fmt.Errorf("%s is a buffer, and no pointer is known to be in its place", to.Name)
	}
	b.listed = append(b.listed, Pointer{At: offset, Arg: Arg{Where: b.Where, Data: to}})
	return nil
}

func (b *buffer) fill() error {
	e := b.element
	text := b.Text
	size := e.size
	switch count := countWords(text); {
	case count == 1 && e.members == nil:
		size = e.number.size
	case count == 1:
		text = strings.Repeat(text+" ", len(e.members))
	case count != e.width():
		return fmt.Errorf("a fill is one value, or the %d of one %s, not %d", e.width(), e.name, count)
	}
	pattern := make([]byte, size)
	if err := b.storeWords(pattern, text); err != nil {
		return err
	}
	repeat(b.workers, b.object.Bytes(), pattern)
	return nil
}

func (b *buffer) fillRamp() error {
	e := b.element
	data := b.object.Bytes()
	if e.mixed {
		return fmt.Errorf("a range needs numbers of one type, and %s has several", e.name)
	}
	count := e.numbersIn(b.object.Size())
	r, err := parseRamp(b.Text, e.number, count, b.Hex)
	if err != nil {
		return err
	}
	if e.members == nil {
		r.write(b.workers, data)
		return nil
	}
	b.workers.inParallel(data, int(e.size), func(part []byte, offset int) {
		i := e.numbersIn(int64(offset))
		for ; len(part) > 0; part = part[e.size:] {
			for _, m := range e.members {
				m.store(part[m.offset:], r.value(i))
				i++
			}
		}
	})
	return nil
}

func (b *buffer) decodeBytes(size int64) error {
	data, err := hex.DecodeString(strings.Join(strings.Fields(b.Text), ""))
	if err != nil {
		return fmt.Errorf("%s is not pairs of hexadecimal digits", usertext.Quote(b.Text))
	}
	if err := b.allocateFor("the bytes", int64(len(data)), size); err != nil {
		return err
	}
	copy(b.object.Bytes(), data)
	return nil
}

// allocateFor makes room for contents of a known size, which must be the stated one if there is one.
func (b *buffer) allocateFor(contents string, size, stated int64) (err error) {
	if stated >= 0 && size != stated {
		return fmt.Errorf("it takes %s, but there are %d in %s", usertext.Count(stated, "byte"), size, contents)
	}
	b.object, err = memory.New(size)
	return err
}

// applyMask marks the bits that Data.Mask names as uninitialised.
func (b *buffer) applyMask() error {
	mask := &buffer{Data: &Data{Text: b.Mask}, element: rawBytes(), workers: b.workers}
	defer mask.release()
	if err := mask.readFile(b.object.Size()); err != nil {
		return err
	}
	if err := b.object.Undefine(); err != nil {
		return err
	}
	copy(b.object.Undefined(), mask.object.Bytes())
	return nil
}

func (b *buffer) release() {
	if b.object != nil {
		b.object.Release()
	}
}
