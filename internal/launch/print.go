package launch

import (
	"fmt"
	"io"
	"strconv"
)

// writeParts writes the text of count items.
func writeParts(w io.Writer, threads workers, count int64, appendPart func(out []byte, first, end int64) []byte) error {
	produce := func(text *[]byte, first, end int64) { *text = appendPart((*text)[:0], first, end) }
	consume := func(text *[]byte) error {
		_, err := w.Write(*text)
		return err
	}
	return inOrder(threads, count, produce, consume)
}

// print writes the buffer in Oclgrind's format, with a mark after each number that has undefined bits.
func (b *buffer) print(w io.Writer, name string, threads workers) error {
	if _, err := fmt.Fprintf(w, "\nArgument '%s': %d bytes\n", name, b.object.Size()); err != nil {
		return err
	}
	shadow := b.object.Undefined()
	appendPart := func(out []byte, first, end int64) []byte {
		return b.appendLines(out, name, b.element.shadowIfSet(shadow, first, end), first, end)
	}
	if err := writeParts(w, threads, b.numbers(), appendPart); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}

// appendLines appends a line for each of some numbers.
func (b *buffer) appendLines(out []byte, name string, shadow []byte, first, end int64) []byte {
	e := &b.element
	data := b.object.Bytes()
	members, stride := e.members, e.size
	if members == nil {
		members, stride = []member{{number: e.number}}, e.number.size
	}
	index := first / int64(len(members))
	next := int(first % int64(len(members)))
	label := newCounter("  "+name+"[", index)
	for i := first; i < end; i++ {
		m := &members[next]
		out = append(out, label.text...)
		out = append(out, ']')
		if m.path != "" {
			out = append(out, m.path...)
		}
		out = append(out, " = "...)
		value := m.load(data[index*stride+m.offset:])
		if b.Hex {
			out = m.formatHex(out, value, sixDigits)
		} else {
			out = m.format(out, value, sixDigits)
		}
		if shadow != nil && e.isUndefined(shadow, i) {
			out = append(out, " (uninitialised)"...)
		}
		out = append(out, '\n')
		next++
		if next == len(members) {
			next = 0
			index++
			label.increment()
		}
	}
	return out
}

// A counter is a prefix and a decimal number, which is cheaper to count up than to format anew.
type counter struct {
	text   []byte
	prefix int
}

func newCounter(prefix string, value int64) counter {
	return counter{text: strconv.AppendInt([]byte(prefix), value, 10), prefix: len(prefix)}
}

func (c *counter) increment() {
	for i := len(c.text) - 1; i >= c.prefix; i-- {
		if c.text[i] != '9' {
			c.text[i]++
			return
		}
		c.text[i] = '0'
	}
	c.text[c.prefix] = '1'
	c.text = append(c.text, '0')
}

// PrintMemory writes every buffer's bytes as Oclgrind's --global-mem does: four on a line, after
// an address that is the buffer's number and the offset. A byte with undefined bits is ??.
func (j *Job) PrintMemory(w io.Writer) error {
	const offsetBits = 48
	if _, err := io.WriteString(w, "\nGlobal Memory:\n"); err != nil {
		return err
	}
	for i, object := range j.Objects() {
		dump := hexDump{address: uint64(i+1) << offsetBits, data: object.Bytes(), shadow: object.Undefined()}
		if err := writeParts(w, j.workers(), object.Size(), dump.appendBytes); err != nil {
			return err
		}
	}
	_, err := io.WriteString(w, "\n")
	return err
}

type hexDump struct {
	address      uint64
	data, shadow []byte
}

func (d hexDump) appendBytes(out []byte, first, end int64) []byte {
	const hexDigits, bytesInLine = "0123456789ABCDEF", 4
	for offset := first; offset < end; offset++ {
		if offset%bytesInLine == 0 {
			out = append(out, "\n                :"...)
			at := len(out) - len(":")
			for address := d.address + uint64(offset); address != 0; address /= 16 {
				at--
				out[at] = hexDigits[address%16]
			}
		}
		if d.shadow != nil && d.shadow[offset] != 0 {
			out = append(out, " ??"...)
		} else {
			out = append(out, ' ', hexDigits[d.data[offset]/16], hexDigits[d.data[offset]%16])
		}
	}
	return out
}
