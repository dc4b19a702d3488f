package opencl

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/oclsim/oclsim/internal/host/opencl/cl"
)

// No shell stands between a host and its driver, so build options are not a shell's words. Double
// quotes keep spaces in a word, and a backslash escapes only a quote, a space or itself. Programs
// use single quotes both for C's characters and, as some drivers allow, around a path or a value.

var optionToken = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)\s+|\\["'\\ ]|"(?:\\.|[^"\\])*"|'[^']*'|.`)
})

var (
	characterLiteral = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^'(?:[^'\\]|\\[^']+|\\')'`) })
	escapeInQuotes   = strings.NewReplacer(`\"`, `"`, `\\`, `\`)
)

// splitOptions returns the words of a host's options, or refuses them with the given status.
func splitOptions(text string, invalid cl.Status) (words []string) {
	var word string
	for text != "" {
		token := optionToken().FindString(text)
		switch {
		case strings.TrimSpace(token) == "":
			words = append(words, word)
			word = ""
		case token[0] == '"':
			require(len(token) > 1, invalid, "the options have an unclosed quote")
			word += escapeInQuotes.Replace(token[1 : len(token)-1])
		case token[0] == '\\':
			word += token[len(token)-1:]
		case strings.Contains(word, "=") && characterLiteral().MatchString(text):
			token = characterLiteral().FindString(text)
			word += token
		case token[0] == '\'' && len(token) > 1 && opensValue(word):
			word += token[1 : len(token)-1]
		default:
			token = token[:1]
			word += token
		}
		text = text[len(token):]
	}
	return slices.DeleteFunc(append(words, word), func(w string) bool { return w == "" })
}

// opensValue reports whether a path or a value starts after the given start of a word.
func opensValue(start string) bool {
	return start == "" || start == "-I" || start == "-D" || strings.HasSuffix(start, "=")
}

// shellOptions returns a host's options in the form of the flag --build-options.
func shellOptions(text string, invalid cl.Status) string {
	words := splitOptions(text, invalid)
	for i, word := range words {
		if strings.ContainsAny(word, " \t\r\n\"'\\#") {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}

// linkerOptions has the linker's own, and then the compiler's, which programs often give to both.
var linkerOptions = [...]string{
	"-create-library", "-enable-link-options", "-cl-denorms-are-zero", "-cl-no-signed-zeros", "-cl-no-signed-zeroes",
	"-cl-unsafe-math-optimizations", "-cl-finite-math-only", "-cl-fast-relaxed-math", "-cl-no-subgroup-ifp",

	"-g", "-cl-std", "-cl-opt-disable", "-cl-mad-enable", "-cl-strict-aliasing", "-cl-kernel-arg-info",
	"-cl-single-precision-constant", "-cl-fp32-correctly-rounded-divide-sqrt", "-cl-uniform-work-group-size",
}

// createsLibrary checks the options of clLinkProgram, and says whether they ask for a library.
func createsLibrary(options string) bool {
	words := splitOptions(options, cl.INVALID_LINKER_OPTIONS)
	for _, word := range words {
		name, _, _ := strings.Cut(word, "=")
		if !slices.Contains(linkerOptions[:], name) && !strings.HasPrefix(name, "-cl-nv-") {
			refuse(cl.INVALID_LINKER_OPTIONS, "%q is not an option of the linker", word)
		}
	}
	library := slices.Contains(words, "-create-library")
	require(library || !slices.Contains(words, "-enable-link-options"), cl.INVALID_LINKER_OPTIONS,
		"-enable-link-options needs -create-library")
	return library
}
