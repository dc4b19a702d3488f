package nvvm

import (
	"regexp"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/matrix"
	"github.com/oclsim/oclsim/interp/internal/builtin/ptx"
)

// pointerSuffix matches the word for an overloaded pointer, such as p3 or p0i32.
var pointerSuffix = regexp.MustCompile(`^p\d`)

// findMatrix takes the words of wmma.m16n16k16.load.a.row.stride.f16.p0 or mma.m16n8k16.row.col.bf16.
func findMatrix(words []string) call.Entry {
	var text []string
	var formats []matrix.Format
	for _, word := range words {
		switch {
		case matrix.Format(word).Exists():
			formats = append(formats, matrix.Format(word))
		case word != "stride" && word != "sync" && !pointerSuffix.MatchString(word):
			text = append(text, word)
		}
	}
	if slices.Contains(words, "mma") {
		formats = productFormats(formats)
	}
	text = append(text, "sync")
	for _, format := range formats {
		text = append(text, string(format))
	}
	return ptx.Function(strings.Join(text, "."))
}

// productFormats returns those of D, A, B and C. A name has all four, or D's and C's if the factors
// are halves, or else the factors', once if they are the same.
func productFormats(named []matrix.Format) []matrix.Format {
	if len(named) == 0 || len(named) > 2 {
		return named
	}
	first, last := named[0], named[len(named)-1]
	if first == matrix.F16 || first == matrix.F32 {
		return []matrix.Format{first, matrix.F16, matrix.F16, last}
	}
	return []matrix.Format{first.WidestSum(), first, last, first.WidestSum()}
}
