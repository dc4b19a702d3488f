package nvcc

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/shlex"

	"github.com/oclsim/oclsim/internal/base/usertext"
)

const (
	maxOptionsFiles    = 100 // or one that names itself would never end
	maxOptionsFileSize = 16 << 20
)

type parser struct {
	Command
	words        []string // those left to read
	known        map[string]option
	language     Language // from the last -x
	optionsFiles int
}

// Parse reads a command line.
func Parse(d Dialect, words []string) (*Command, error) {
	p := parser{Command: Command{Dialect: d}, words: words, known: map[string]option{}}
	for _, o := range options() {
		for name := range strings.FieldsSeq(o.names) {
			p.known[name] = o
		}
	}
	for len(p.words) > 0 {
		if err := p.read(p.next()); err != nil {
			return nil, err
		}
	}
	p.settleLanguages()
	return &p.Command, nil
}

func (p *parser) next() string {
	word := p.words[0]
	p.words = p.words[1:]
	return word
}

func (p *parser) read(word string) error {
	switch {
	case word == "":
		return nil
	case strings.HasPrefix(word, "@"):
		return p.readOptionsFile(word[1:])
	case word == "-" || !strings.HasPrefix(word, "-"):
		p.addInput(word)
		return nil
	}
	o, value, hasValue := p.match(word)
	if o.apply == nil {
		p.forwardUnknown(word)
		return nil
	}
	if o.arity != flag && !hasValue {
		if len(p.words) == 0 {
			return fmt.Errorf("%s needs a value", word)
		}
		value = p.next()
	}
	values := []string{value}
	if o.arity == list {
		values = p.items(value)
	}
	for _, value := range values {
		if err := o.apply(p, value); err != nil {
			return fmt.Errorf("%s: %w", word, err)
		}
	}
	return nil
}

// items returns those of a list, which only nvcc splits.
func (p *parser) items(list string) []string {
	if p.Dialect == NVCC {
		return splitList(list)
	}
	return []string{list}
}

func (p *parser) addInput(path string) {
	p.Inputs = append(p.Inputs, Input{Path: path, Language: p.language})
	if languageOf(path, p.Dialect) == Binary && !strings.HasSuffix(path, ".o") {
		p.Linker = append(p.Linker, path)
	}
}

// match finds the option that a word names, and the value within the word if it has one.
func (p *parser) match(word string) (o option, value string, hasValue bool) {
	if word == "-O" && !p.nextIsLevel() {
		return p.known["O"], "", true
	}
	body := strings.TrimPrefix(word[1:], "-")
	name, value, hasValue := strings.Cut(body, "=")
	if o, ok := p.known[name]; ok {
		return o, value, hasValue
	}
	if level, ok := strings.CutPrefix(word, "-O"); ok {
		return p.known["O"], level, true
	}
	for _, name := range joinable {
		value, ok := strings.CutPrefix(word, "-"+name)
		if ok && (name != "t" || isNumber(value)) {
			return p.known[name], value, true
		}
	}
	return option{}, "", false
}

func (p *parser) nextIsLevel() bool { return len(p.words) > 0 && isNumber(p.words[0]) }

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func (p *parser) forwardUnknown(word string) {
	takesValue := slices.Contains([]string{"-target", "--param", "-z", "-u", "-T"}, word)
	switch {
	case strings.HasPrefix(word, "-Wl,"):
		p.Linker = append(p.Linker, word)
	case word == "--sysroot" && len(p.words) > 0: // one word, so that it can be picked out for the device's side
		p.Forwarded = append(p.Forwarded, word+"="+p.next())
	case takesValue && len(p.words) > 0:
		p.Forwarded = append(p.Forwarded, word, p.next())
	default:
		p.Forwarded = append(p.Forwarded, word)
	}
}

// settleLanguages gives each input its language. nvcc's -x also holds for the files before it, and
// nobody's -x holds for objects and libraries.
func (p *parser) settleLanguages() {
	for i := range p.Inputs {
		input := &p.Inputs[i]
		byName := languageOf(input.Path, p.Dialect)
		if input.Language == Unknown && p.Dialect == NVCC {
			input.Language = p.language
		}
		if input.Language == Unknown || byName == Binary {
			input.Language = byName
		}
	}
}

// readOptionsFiles starts with the last, since each puts its words before those left to read.
func (p *parser) readOptionsFiles(list string) error {
	for _, path := range slices.Backward(p.items(list)) {
		if err := p.readOptionsFile(path); err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) readOptionsFile(path string) error {
	p.optionsFiles++
	if p.optionsFiles > maxOptionsFiles {
		return fmt.Errorf("more than %d files of options are read; does %s name itself?", maxOptionsFiles, path)
	}
	text, err := usertext.Read(path, maxOptionsFileSize)
	if err != nil {
		return err
	}
	words, err := Split(text)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	p.words = slices.Concat(words, p.words)
	return nil
}

// Split divides text into words as a shell would.
func Split(text string) ([]string, error) {
	words, err := shlex.Split(text)
	if err != nil {
		return nil, errors.New("a quote is not closed, or the text ends in a backslash")
	}
	return words, nil
}

// splitList divides a value at its commas, apart from those that are escaped, quoted or in brackets.
func splitList(value string) []string {
	var (
		items   []string
		item    []byte
		depth   int
		inQuote bool
	)
	for i := 0; i < len(value); i++ {
		c := value[i]
		switch {
		case strings.HasPrefix(value[i:], `\,`):
			i++
			c = ','
		case c == '"':
			inQuote = !inQuote
		case inQuote:
		case c == '(' || c == '[':
			depth++
		case c == ')' || c == ']':
			depth--
		case c == ',' && depth <= 0:
			items = append(items, string(item))
			item = item[:0]
			continue
		}
		item = append(item, c)
	}
	return slices.DeleteFunc(append(items, string(item)), func(item string) bool { return item == "" })
}

// toolWords returns the options in a value of -Xcompiler or -Xlinker. nvcc puts the items into a
// command for the shell, so they are split and unquoted once more.
func toolWords(value string) ([]string, error) {
	if strings.HasPrefix(value, "-Wl,") {
		return Split(value)
	}
	return Split(strings.Join(splitList(value), " "))
}

// addHostOptions sorts the host compiler's options: those of the preprocessor hold for device code too.
func (p *parser) addHostOptions(value string) error {
	words, err := toolWords(value)
	for len(words) > 0 {
		word := words[0]
		words = words[1:]
		name := word[:min(len(word), len("-D"))]
		switch {
		case slices.Contains([]string{"-D", "-U", "-I", "-isystem", "-include"}, word) && len(words) > 0:
			p.Preprocessor = append(p.Preprocessor, word, words[0])
			words = words[1:]
		case word != name && slices.Contains([]string{"-D", "-U", "-I"}, name):
			p.Preprocessor = append(p.Preprocessor, name, word[len(name):])
		case (word == "-l" || word == "-L") && len(words) > 0:
			p.Linker = append(p.Linker, word+words[0])
			words = words[1:]
		case name == "-l" || name == "-L" || strings.HasPrefix(word, "-Wl,"):
			p.Linker = append(p.Linker, word)
		case word == "-shared":
			p.Shared = true
		default:
			p.Host = append(p.Host, word)
		}
	}
	return err
}

func (p *parser) addLinkerOptions(value string) (err error) {
	words := []string{value}
	if p.Dialect == NVCC {
		words, err = toolWords(value)
	}
	for _, word := range words {
		p.Linker = append(p.Linker, "-Xlinker", word)
	}
	return err
}
