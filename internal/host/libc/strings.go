package libc

import (
	"bytes"
	"math"
	"strings"

	"github.com/oclsim/oclsim/interp"
)

// limitIn returns the count of bytes in an argument, or no limit if the call lacks that argument.
func limitIn(c *interp.Call, arg int) int {
	if arg >= c.NumArgs() {
		return math.MaxInt
	}
	return int(min(c.Arg(arg).Uint(), math.MaxInt))
}

// span reads a string for as long as its bytes are accepted, and no further, so that a loop over a
// long text stays linear. It returns those bytes and the next, which is 0 if it cannot be read.
func span(c *interp.Call, p interp.Pointer, accept func(byte) bool) (accepted []byte, next byte) {
	var one [1]byte
	for c.Read(p.Add(int64(len(accepted))), one[:]) {
		if one[0] == 0 || !accept(one[0]) {
			return accepted, one[0]
		}
		accepted = append(accepted, one[0])
	}
	return accepted, 0
}

func oneOf(set string) func(byte) bool {
	return func(b byte) bool { return strings.IndexByte(set, b) >= 0 }
}

func noneOf(set string) func(byte) bool {
	return func(b byte) bool { return strings.IndexByte(set, b) < 0 }
}

// pointInto makes a call's result point into its first argument. A negative index leaves it null.
func pointInto(c *interp.Call, index int) {
	if index >= 0 {
		c.Result().SetPointer(c.Arg(0).Pointer().Add(int64(index)))
	}
}

// strlen is also strnlen.
func strlen(c *interp.Call) {
	s, _ := c.ReadString(c.Arg(0).Pointer(), limitIn(c, 1))
	c.Result().SetInt(int64(len(s)))
}

func comparands(c *interp.Call) (a, b string) {
	limit := limitIn(c, 2)
	a, _ = c.ReadString(c.Arg(0).Pointer(), limit)
	b, _ = c.ReadString(c.Arg(1).Pointer(), limit)
	return a, b
}

// strcmp is also strncmp and strcoll.
func strcmp(c *interp.Call) { c.Result().SetInt(int64(strings.Compare(comparands(c)))) }

// strcasecmp is also strncasecmp.
func strcasecmp(c *interp.Call) {
	a, b := comparands(c)
	c.Result().SetInt(int64(bytes.Compare(lowered(a), lowered(b))))
}

func lowered(s string) []byte {
	lower := []byte(s)
	for i, b := range lower {
		lower[i] = toLower(b)
	}
	return lower
}

func memcmp(c *interp.Call) {
	size := c.Arg(2).Uint()
	c.Result().SetInt(int64(bytes.Compare(contents(c, 0, size), contents(c, 1, size))))
}

// strcpy is also stpcpy, which returns the end of the copy.
func strcpy(c *interp.Call) {
	to := c.Arg(0).Pointer()
	s, _ := text(c, 1)
	writeText(c, to, s)
	if c.Site().Builtin == "stpcpy" {
		to = to.Add(int64(len(s)))
	}
	c.Result().SetPointer(to)
}

func strncpy(c *interp.Call) {
	to := c.Arg(0).Pointer()
	s, _ := c.ReadString(c.Arg(1).Pointer(), limitIn(c, 2))
	padded := make([]byte, bounded(c, to, c.Arg(2).Uint()))
	copy(padded, s)
	c.Write(to, padded)
	c.Result().SetPointer(to)
}

func strxfrm(c *interp.Call) {
	s, _ := text(c, 1)
	if len(s) < limitIn(c, 2) {
		writeText(c, c.Arg(0).Pointer(), s)
	}
	c.Result().SetInt(int64(len(s)))
}

// strcat is also strncat.
func strcat(c *interp.Call) {
	to := c.Arg(0).Pointer()
	head, terminated := text(c, 0)
	tail, _ := c.ReadString(c.Arg(1).Pointer(), limitIn(c, 2))
	if terminated {
		writeText(c, to.Add(int64(len(head))), tail)
	}
	c.Result().SetPointer(to)
}

func strchr(c *interp.Call) {
	wanted := byte(c.Arg(1).Uint())
	before, next := span(c, c.Arg(0).Pointer(), func(b byte) bool { return b != wanted })
	if next == wanted {
		pointInto(c, len(before))
	}
}

func strrchr(c *interp.Call) {
	s, _ := text(c, 0)
	pointInto(c, strings.LastIndexByte(s+"\x00", byte(c.Arg(1).Uint())))
}

// memchr reads nothing past its match, so the size may overrun the object.
func memchr(c *interp.Call) {
	from, wanted := c.Arg(0).Pointer(), byte(c.Arg(1).Uint())
	var one [1]byte
	for i := range limitIn(c, 2) {
		if !c.Read(from.Add(int64(i)), one[:]) {
			return
		}
		if one[0] == wanted {
			pointInto(c, i)
			return
		}
	}
}

// strstr reads nothing past its match, so that a loop over the matches in a long text stays linear.
func strstr(c *interp.Call) {
	part, _ := text(c, 1)
	var read []byte
	found := part == ""
	if !found {
		span(c, c.Arg(0).Pointer(), func(b byte) bool {
			read = append(read, b)
			found = len(read) >= len(part) && string(read[len(read)-len(part):]) == part
			return !found
		})
	}
	if found {
		pointInto(c, len(read)-len(part))
	}
}

func strspn(c *interp.Call) {
	set, _ := text(c, 1)
	inside, _ := span(c, c.Arg(0).Pointer(), oneOf(set))
	c.Result().SetInt(int64(len(inside)))
}

func strcspn(c *interp.Call) {
	set, _ := text(c, 1)
	outside, _ := span(c, c.Arg(0).Pointer(), noneOf(set))
	c.Result().SetInt(int64(len(outside)))
}

func strpbrk(c *interp.Call) {
	set, _ := text(c, 1)
	if outside, next := span(c, c.Arg(0).Pointer(), noneOf(set)); next != 0 {
		pointInto(c, len(outside))
	}
}

// cutToken terminates the first token from p on, makes it the call's result, and returns the rest.
func cutToken(c *interp.Call, p interp.Pointer) (rest interp.Pointer) {
	separators, _ := text(c, 1)
	skipped, first := span(c, p, oneOf(separators))
	start := p.Add(int64(len(skipped)))
	if first == 0 {
		return start
	}
	c.Result().SetPointer(start)
	token, next := span(c, start, noneOf(separators))
	end := start.Add(int64(len(token)))
	if next == 0 {
		return end
	}
	writeText(c, end, "")
	return end.Add(1)
}

// A tokenizer holds the address at which strtok goes on.
type tokenizer struct{ rest uint64 }

func (t *tokenizer) strtok(c *interp.Call) {
	p := c.Arg(0).Pointer()
	if c.IsNull(p) {
		p = c.PointerAt(t.rest)
	}
	t.rest = c.Address(cutToken(c, p))
}

func strtokReentrant(c *interp.Call) {
	p, saved := c.Arg(0).Pointer(), c.Arg(2).Pointer()
	if c.IsNull(p) {
		p = readPointer(c, saved)
	}
	writePointer(c, saved, cutToken(c, p))
}
