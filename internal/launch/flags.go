package launch

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/memory"
)

// ParseArg reads an argument as the --arg flag takes it: [NAME=][ro:|wo:][TYPE:]CONTENTS.
func ParseArg(text string) (Arg, error) {
	arg := Arg{Where: Where{File: "--arg " + strings.Trim(usertext.Quote(text), `"`)}}
	if name, rest, found := strings.Cut(text, "="); found && isPath(strings.TrimSpace(name)) {
		arg.Name = strings.TrimSpace(name)
		text = rest
	}
	text = strings.TrimSpace(text)
	if strings.EqualFold(text, "null") {
		return arg, nil
	}
	if word, other, _ := strings.Cut(text, ":"); strings.EqualFold(word, "same") && other != "" {
		arg.Alias = other
		return arg, nil
	}
	var err error
	arg.Data, err = ParseData(arg.Where, text)
	return arg, err
}

// isPath reports whether text could be a name with namespaces, members and subscripts.
func isPath(text string) bool {
	return isName(strings.NewReplacer("::", "", everyElement, "", "[", "", "]", "").Replace(text))
}

func isName(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_.$", r)
	})
}

// ParseData reads what follows the = of an argument.
func ParseData(where Where, text string) (*Data, error) {
	d := &Data{Where: where}
	for {
		word, rest, found := strings.Cut(text, ":")
		word = strings.ToLower(word)
		var err error
		_, typeErr := elementNamed(word)
		switch {
		case found && word == "ro":
			err = d.setMode(memory.ReadOnly)
		case found && word == "wo":
			err = d.setMode(memory.WriteOnly)
		case found && typeErr == nil && d.Type == "":
			d.Type = word
		case found && isFormat(word) && d.Format == "":
			d.Format = word
		default:
			return d, where.wrap(d.parseContents(text))
		}
		if err != nil {
			return nil, where.wrap(err)
		}
		text = rest
	}
}

func (d *Data) parseContents(text string) (err error) {
	word, rest, hasColon := strings.Cut(text, ":")
	extents, operands, _ := strings.Cut(rest, ":")
	word = strings.ToLower(word)
	forms := []string{"zeros", "uninit", "local", "fill", "range", "bytes", "same"}
	isForm := slices.Contains(forms, word)
	endsAsFile := slices.Contains([]string{".npy", ".png", ".bin", ".raw"}, extension(text))
	switch {
	case strings.HasPrefix(text, "@"), endsAsFile && !isForm:
		return d.setSource(File, strings.TrimPrefix(text, "@"))
	case countWords(text) == 0:
		return errors.New("the value is missing")
	case !isForm && hasColon:
		return unknownWord("form", word, append(forms, "ro", "wo"))
	case !isForm:
		return d.setSource(Values, strings.Trim(text, "[]{}()"))
	case word == "bytes":
		return d.setSource(Bytes, rest)
	case word == "same":
		return errors.New("write same:NAME alone, to pass another parameter's buffer")
	case extents == "":
		return fmt.Errorf("%s needs a number of elements, as in %s:1024", word, word)
	}
	d.Shape, err = parseShape(extents)
	if err != nil {
		return err
	}
	switch word {
	case "fill":
		if countWords(operands) == 0 {
			return errors.New("write fill:COUNT:VALUE")
		}
		return d.setSource(Fill, operands)
	case "range":
		start, step, _ := strings.Cut(operands, ":")
		if countWords(start) > 1 || countWords(step) > 1 {
			return errors.New("write range:COUNT, range:COUNT:START or range:COUNT:START:STEP")
		}
		return d.setSource(Ramp, cmp.Or(start, "0")+" "+cmp.Or(step, "1"))
	case "zeros":
		d.Source = Zeros
	case "uninit":
		d.Source = Uninitialized
	}
	if operands != "" {
		return fmt.Errorf("%s takes nothing after the number of elements", word)
	}
	return nil
}

// ParseSizes reads sizes such as "512", "512x256" or "512,256".
func ParseSizes(text string) ([]uint64, error) {
	var sizes []uint64
	for word := range strings.SplitSeq(strings.ReplaceAll(strings.ToLower(text), "x", ","), ",") {
		word = strings.TrimSpace(word)
		size, err := strconv.ParseUint(word, 10, 63)
		if err != nil || len(word) > 1 && word[0] == '0' { // 1,024 is not 1 by 24
			return nil, fmt.Errorf("%s is not a size such as 1024 or 512x256", usertext.Quote(text))
		}
		sizes = append(sizes, size)
	}
	return sizes, nil
}

func parseShape(text string) ([]int64, error) {
	const maxDimensions = 32
	sizes, err := ParseSizes(text)
	if strings.HasPrefix(strings.ToLower(text), "0x") {
		return nil, fmt.Errorf("%s would be a shape with no elements; write sizes in decimal", usertext.Quote(text))
	}
	if len(sizes) > maxDimensions {
		return nil, fmt.Errorf("a shape has at most %d extents", maxDimensions)
	}
	shape := make([]int64, len(sizes))
	for i, size := range sizes {
		shape[i] = int64(size)
	}
	return shape, err
}

// SetSizes sets whichever sizes are given. A grid counts blocks, where a global size counts threads.
func (s *Step) SetSizes(global, grid, local, block []uint64) error {
	switch {
	case global != nil && grid != nil:
		return errors.New("give a global size or a grid, not both")
	case local != nil && block != nil:
		return errors.New("give a local size or a block, not both")
	case local != nil || block != nil:
		s.Local = slices.Concat(local, block)
	}
	if global != nil {
		s.Global = global
	}
	if grid == nil {
		return nil
	}
	if s.Local == nil {
		return errors.New("a grid needs the size of a block too")
	}
	s.Global = slices.Repeat([]uint64{1}, max(len(grid), len(s.Local)))
	copy(s.Global, grid)
	for d, threads := range s.Local {
		overflow, product := bits.Mul64(s.Global[d], threads)
		if overflow != 0 {
			return errors.New("the grid has more threads than 64 bits can count")
		}
		s.Global[d] = product
	}
	return nil
}
