package repl

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/base/scalar"
	"github.com/oclsim/oclsim/internal/debug/debugger"
	"github.com/oclsim/oclsim/memory"
)

// gdb's x, which shows memory of any space in units of one size.

const (
	examineFormats = "xduotcfas"
	longestString  = 200
)

var unitSizes = map[rune]int{'b': 1, 'h': 2, 'w': 4, 'g': 8}

// An examination is what x shows. The next one starts as a copy of the last.
type examination struct {
	count  int
	format rune
	size   int
	next   uint64 // the address after the last unit shown
}

// parse reads NFU, any part of which may be left out.
func (e *examination) parse(text string) error {
	letters := strings.TrimLeft(text, "0123456789")
	n, err := count(strings.TrimSuffix(text, letters))
	if err != nil {
		return err
	}
	e.count = n
	size := 0
	for _, letter := range letters {
		switch {
		case unitSizes[letter] != 0:
			size = unitSizes[letter]
		case strings.ContainsRune(examineFormats, letter):
			e.format = letter
		default:
			return errors.New("the formats are x, d, u, o, t, c, f, a and s, and the units are b, h, w and g")
		}
	}
	e.format = cmp.Or(e.format, 'x')
	e.size = cmp.Or(size, e.usualSize())
	if e.format == 'f' && e.size == 1 {
		return errors.New("no floating-point number has one byte")
	}
	if e.count > maxBytes/e.size {
		return fmt.Errorf("from 1 to %d bytes can be shown", maxBytes)
	}
	return nil
}

func (e *examination) usualSize() int {
	switch {
	case e.format == 'c' || e.format == 's':
		return 1
	case e.format == 'a':
		return 8
	case e.size == 0 || e.format == 'f' && e.size < 4:
		return 4
	}
	return e.size
}

func (r *REPL) examine(arguments string) error {
	e := r.examined
	if rest, given := strings.CutPrefix(arguments, "/"); given || arguments != "" {
		letters := ""
		if given {
			letters, arguments = splitCommand(rest)
		}
		if err := e.parse(letters); err != nil {
			return err
		}
	}
	if arguments == "" && e.next == 0 {
		return errUsage
	}
	address := r.selected().Evaluate(cmp.Or(arguments, fmt.Sprintf("%#x", e.next)))
	show := r.showUnits
	if e.format == 's' {
		show = r.showStrings
	}
	next, err := show(e, address)
	if err != nil {
		return err
	}
	e.next = next
	r.examined = e
	return nil
}

// bytesAt returns size bytes or, if that is 0, enough for a string. It also returns their shadow and address.
func (r *REPL) bytesAt(address *debugger.Value, size int) (data, undefined []byte, start uint64, err error) {
	v, err := r.selected().MemoryAt(memory.Generic, address, int64(size), longestString)
	if err != nil {
		return nil, nil, 0, err
	}
	return v.Bytes(maxBytes)
}

func isUndefined(shadow byte) bool { return shadow != 0 }

func (r *REPL) showUnits(e examination, address *debugger.Value) (next uint64, err error) {
	data, undefined, start, err := r.bytesAt(address, e.count*e.size)
	if err != nil {
		return 0, err
	}
	rowSize := min(bytesPerRow, 8*e.size)
	var rows [][]string
	for at := 0; at < len(data); at += e.size {
		if at%rowSize == 0 {
			rows = append(rows, []string{fmt.Sprintf("%#x:", start+uint64(at))})
		}
		cell := "??"
		if !slices.ContainsFunc(undefined[at:at+e.size], isUndefined) {
			cell = formatUnit(e.format, data[at:at+e.size])
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], cell)
	}
	r.showRows(rows)
	return start + uint64(len(data)), nil
}

func (r *REPL) showStrings(e examination, address *debugger.Value) (next uint64, err error) {
	for range e.count {
		data, undefined, start, err := r.bytesAt(address, 0)
		if err != nil {
			return 0, err
		}
		length := 0
		for length < len(data) && data[length] != 0 && undefined[length] == 0 {
			length++
		}
		ending := ""
		switch {
		case length == len(data):
			ending = "..."
		case isUndefined(undefined[length]):
			ending = " ??"
		}
		r.say("%#x:  %q%s", start, data[:length], ending)
		next = start + uint64(min(length+1, len(data)))
		address = r.selected().Evaluate(fmt.Sprintf("%#x", next))
	}
	return next, nil
}

func formatUnit(format rune, unit []byte) string {
	var padded [8]byte
	copy(padded[:], unit)
	bits := binary.LittleEndian.Uint64(padded[:])
	width := 8 * len(unit)
	signed := scalar.Int(bits, width)
	switch format {
	case 'd':
		return strconv.FormatInt(signed, 10)
	case 'u':
		return strconv.FormatUint(bits, 10)
	case 'o':
		return fmt.Sprintf("%#o", bits)
	case 't':
		return fmt.Sprintf("%0*b", width, bits)
	case 'c':
		return fmt.Sprintf("%d %+q", signed, rune(unit[0]))
	case 'a':
		return fmt.Sprintf("%#x", bits)
	case 'f':
		return formatFloat(bits, width)
	}
	return fmt.Sprintf("0x%0*x", width/4, bits)
}

func formatFloat(bits uint64, width int) string {
	x := scalar.Float(bits, width)
	if width < 64 {
		return fmt.Sprint(float32(x))
	}
	return fmt.Sprint(x)
}
