package launch

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/front/load"
	"github.com/oclsim/oclsim/memory"
)

const maxSimSize = 256 << 20

// readSim reads a launch in Oclgrind's format: a program, a kernel, three global and three local
// sizes, and for each argument a <header> and its values.
func readSim(path string) (*Run, error) {
	text, err := usertext.Read(path, maxSimSize)
	if err != nil {
		return nil, err
	}
	run, err := parseSim(path, text)
	if err != nil {
		return nil, err
	}
	name := &run.Programs[0].Files[0]
	candidates := []string{resolve(path, *name), filepath.Clean(*name)}
	found := slices.IndexFunc(candidates, func(file string) bool {
		_, err := os.Stat(file)
		return err == nil
	})
	if found < 0 {
		return nil, Where{File: path}.errorf("the program %s is neither beside it nor in the working directory", usertext.Quote(*name))
	}
	*name = candidates[found]
	return run, nil
}

// resolve finds a path that is written in a file, with either system's slashes, from that file's folder.
func resolve(file, path string) string {
	path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/"))
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(file), path)
}

type simParser struct {
	words
	file string
}

func (p *simParser) where() Where { return Where{p.file, p.line} }

// since returns the text that has been read from an earlier position on.
func (p *simParser) since(start words) string { return start.rest[:len(start.rest)-len(p.rest)] }

func parseSim(file, text string) (*Run, error) {
	p := simParser{words{text, 1}, file}
	program := &Program{Files: []string{p.programPath()}}
	step := &Step{Repeat: 1, Program: program, Kernel: p.kernelName()}
	step.Where = p.where()
	if step.Kernel == "" {
		return nil, p.where().errorf("a .sim file starts with a program's file name and a kernel's name")
	}
	if err := p.sizes(step); err != nil {
		return nil, err
	}
	run := &Run{Programs: []*Program{program}, Steps: []*Step{step}}
	for p.skip() {
		where := p.where()
		arg, dump, err := p.argument()
		if err != nil {
			return nil, where.errorf("argument %d: %w", len(step.Args), err)
		}
		if dump {
			run.Outputs = append(run.Outputs, Output{Where: where, Buffer: strconv.Itoa(len(step.Args)), Print: true})
		}
		step.Args = append(step.Args, arg)
	}
	return run, nil
}

// sizes reads the global and the local size. A local size of all zeros leaves the choice to oclsim.
func (p *simParser) sizes(step *Step) error {
	sizes := make([]uint64, 6)
	for i := range sizes {
		word := p.next("<")
		size, err := strconv.ParseUint(word, 10, 64)
		if err != nil {
			return p.where().errorf("expected three global and three local sizes, such as 64 1 1 and 16 1 1; size %d is %s",
				i+1, describeWord(word))
		}
		sizes[i] = size
	}
	step.Global = sizes[:3]
	if local := sizes[3:]; slices.Max(local) != 0 {
		step.Local = local
	}
	return nil
}

func describeWord(word string) string {
	if word == "" {
		return "missing"
	}
	return usertext.Quote(word)
}

// programPath reads up to the first word on the line with a program's extension, since a path
// may hold spaces.
func (p *simParser) programPath() string {
	p.skip()
	start := p.words
	for {
		word := strings.Trim(p.next(""), `"`)
		if word == "" || p.line != start.line {
			p.words = start
			return p.next("")
		}
		if load.LanguageOf(word) != load.Unknown {
			return strings.Trim(p.since(start), `"`)
		}
	}
}

// kernelName reads a word, and the rest of its template arguments.
func (p *simParser) kernelName() string {
	p.skip()
	if strings.HasPrefix(p.rest, "<") {
		return ""
	}
	start := p.words
	depth := 0
	for word := p.next(""); word != "" && p.line == start.line; word = p.next("") {
		depth += strings.Count(word, "<") - strings.Count(word, ">")
		if depth <= 0 {
			return p.since(start)
		}
	}
	p.words = start
	return p.next("")
}

func (p *simParser) argument() (arg Arg, dump bool, err error) {
	arg.Where = p.where()
	if p.rest[0] != '<' {
		return arg, false, fmt.Errorf("expected a header such as <size=16 fill=0>, not %s", usertext.Quote(p.next("")))
	}
	p.take(1)
	header := simHeader{Data: Data{Where: arg.Where, InBytes: true, Flat: true}}
	var text strings.Builder
	for word := p.next("<>"); word != ""; word = p.next("<>") {
		text.WriteString(" " + word)
	}
	if !strings.HasPrefix(p.rest, ">") {
		return arg, false, errors.New("the header lacks its closing >")
	}
	p.take(1)
	joinValues := strings.NewReplacer(" = ", "=", " =", "=", "= ", "=")
	attributes := strings.Fields(joinValues.Replace(strings.ToLower(text.String())))
	for _, attribute := range attributes {
		if err := header.set(attribute); err != nil {
			return arg, false, err
		}
	}

	start := p.words
	hasValues := false
	for p.next("<") != "" {
		hasValues = true
	}
	switch {
	case header.null && (len(attributes) > 1 || hasValues):
		return arg, false, errors.New("null goes with nothing else")
	case header.null:
		return arg, false, nil
	case header.Shape == nil:
		return arg, false, errors.New("the header needs size=BYTES")
	case hasValues && header.Source != Unspecified:
		return arg, false, errors.New("values follow a header that already has fill, range or noinit")
	case hasValues || header.Source == Unspecified && header.Shape[0] == 0:
		header.Source, header.Text = Values, p.since(start)
	}
	arg.Data = &header.Data
	return arg, header.dump, nil
}

type simHeader struct {
	Data
	dump, null bool
}

func (h *simHeader) set(attribute string) error {
	key, value, hasValue := strings.Cut(attribute, "=")
	takesValue := key == "size" || key == "fill" || key == "range"
	if takesValue && value == "" {
		return fmt.Errorf("%s needs = and a value", key)
	}
	if !takesValue && hasValue {
		key = attribute
	}
	switch key {
	case "size":
		size, err := strconv.ParseUint(value, 10, 63)
		if err != nil {
			return fmt.Errorf("the size %s is not a number of bytes", usertext.Quote(value))
		}
		h.Shape = []int64{int64(size)}
	case "fill":
		return h.setSource(Fill, value)
	case "range":
		bounds := strings.Split(value, ":")
		if len(bounds) != 3 || slices.Contains(bounds, "") {
			return fmt.Errorf("a range is FIRST:STEP:LAST, not %s", usertext.Quote(value))
		}
		return h.setSource(Ramp, strings.Join(bounds, " "))
	case "noinit":
		return h.setSource(Uninitialized, "")
	case "ro":
		return h.setMode(memory.ReadOnly)
	case "wo":
		return h.setMode(memory.WriteOnly)
	case "dump":
		h.dump = true
	case "hex":
		h.Hex = true
	case "null":
		h.null = true
	default:
		if _, err := elementNamed(key); err != nil {
			return unknownWord("word", key, strings.Split("size, fill, range, noinit, null, ro, wo, hex, dump, "+typeNames, ", "))
		}
		if h.Type != "" {
			return fmt.Errorf("the header has two types, %s and %s", h.Type, key)
		}
		h.Type = key
	}
	return nil
}
