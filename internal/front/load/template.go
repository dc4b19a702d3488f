package load

// A template kernel is instantiated by adding, after its source, a variable that points to it. The
// variable's symbol holds the name that was asked for, which may not be the one that the compiler gives
// the kernel: default arguments and typedefs are gone from that.

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/program"
)

// Template is a template of kernels.
type Template struct {
	Name       string // without namespaces
	Parameters string // "int N, class T"
	Place      program.Place
}

// TemplateName returns the template that a kernel's name belongs to, without namespaces, or "".
func TemplateName(kernel string) string {
	name, _, isInstance := strings.Cut(kernel, "<")
	if !isInstance {
		return ""
	}
	return strings.TrimSpace(name[strings.LastIndexByte(name, ':')+1:])
}

// IsCPlusPlus reports whether a language has templates of kernels.
func (l Language) IsCPlusPlus() bool { return l == CUDA || l == HIP }

// Templates lists the templates of kernels that a source defines. It reads the text alone, and so
// knows nothing of headers, macros and conditions.
func (s Source) Templates() (list []Template) {
	if !s.language().IsCPlusPlus() {
		return nil
	}
	commentOrString := regexp.MustCompile(`//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"`)
	text := commentOrString.ReplaceAllStringFunc(string(s.Text), func(found string) string {
		return " " + strings.Repeat("\n", strings.Count(found, "\n"))
	})
	called := regexp.MustCompile(`\b([A-Za-z]\w*|_[A-Za-z0-9]\w*)\s*\(`)
	attribute := regexp.MustCompile(`\b__\w+__\s*\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)`)
	for _, span := range regexp.MustCompile(`\btemplate\s*<[^;{}]*\{`).FindAllStringIndex(text, -1) {
		start, end := span[0], span[1]
		parameters, declaration := cutParameters(text[start:end])
		name := called.FindStringSubmatch(attribute.ReplaceAllString(declaration, " "))
		if parameters != "" && name != nil && strings.Contains(declaration, "__global__") {
			place := program.Place{File: s.Name, Line: 1 + strings.Count(text[:start], "\n")}
			list = append(list, Template{Name: name[1], Parameters: parameters, Place: place})
		}
	}
	return list
}

// cutParameters returns what is in the first angle brackets of a text, and what follows them.
func cutParameters(text string) (parameters, rest string) {
	_, text, _ = strings.Cut(text, "<")
	depth := 1
	for i, c := range text {
		switch c {
		case '<':
			depth++
		case '>':
			depth--
		}
		if depth == 0 {
			return strings.Join(strings.Fields(text[:i]), " "), text[i+1:]
		}
	}
	return "", ""
}

// withInstances returns the sources, with each kernel asked for in the one that has its template.
func withInstances(sources []Source, kernels []string) ([]Source, error) {
	sources = slices.Clone(sources)
	asked := map[string]bool{}
	for _, kernel := range kernels {
		if TemplateName(kernel) == "" || strings.ContainsAny(kernel, "\"\\;#\r\n") {
			return nil, fmt.Errorf("%s is not a template with its arguments, such as gemm<64, float>", usertext.Quote(kernel))
		}
		i := sourceOfTemplate(sources, TemplateName(kernel))
		if i < 0 {
			return nil, errors.New("only CUDA or HIP source can instantiate " + kernel)
		}
		if symbol := ir.InstanceSymbol(kernel); !asked[symbol] {
			asked[symbol] = true
			sources[i].instances = append(sources[i].instances, kernel)
		}
	}
	return sources, nil
}

// sourceOfTemplate prefers a source that defines a template, then one that names it, then any that
// could include it. It returns -1 if there is none.
func sourceOfTemplate(sources []Source, name string) int {
	isNamed := func(t Template) bool { return t.Name == name }
	for _, suits := range []func(Source) bool{
		func(s Source) bool { return slices.ContainsFunc(s.Templates(), isNamed) },
		func(s Source) bool { return s.language().IsCPlusPlus() && bytes.Contains(s.Text, []byte(name)) },
		func(s Source) bool { return s.language().IsCPlusPlus() },
	} {
		if i := slices.IndexFunc(sources, suits); i >= 0 {
			return i
		}
	}
	return -1
}

// instantiating returns a source that holds s and instantiates its kernels, and the options that it needs.
func (s Source) instantiating() (_ Source, options string) {
	text := slices.Clone(s.Text)
	if s.onDisk {
		text = fmt.Appendf(nil, "#include \"%s\"", filepath.ToSlash(s.Name))
		options = " -I . -ffile-prefix-map=./=" // so that the file keeps its name
		s.Name = "instances of " + filepath.Base(s.Name)
		s.onDisk = false
	}
	for i, kernel := range s.instances {
		symbol := ir.InstanceSymbol(kernel)
		text = fmt.Appendf(text, "\n\n__device__ void *__oclsim_instance%d asm(\"%s\") =\n    (void *)&%s;\n", i, symbol, kernel)
	}
	s.Text = text
	return s, options
}
