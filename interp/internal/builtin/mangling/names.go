package mangling

import (
	"slices"
	"strconv"
	"strings"
)

// typeLetters are what the mangled types in an intrinsic's name start with, before a digit or "_".
var typeLetters = []string{"i", "f", "bf", "v", "p", "a", "s", "sl", "nxv"}

// WithoutTypeSuffixes cuts an intrinsic's name before the first of the types that it is overloaded
// on, such as i32, v4f32, p1 or p0s_struct.names.
func WithoutTypeSuffixes(name string) string {
	words := strings.Split(name, ".")
	for i := 1; i < len(words); i++ {
		end := strings.IndexAny(words[i], "0123456789_")
		if end > 0 && slices.Contains(typeLetters, words[i][:end]) {
			return strings.Join(words[:i], ".")
		}
	}
	return name
}

// CutVectorWidth splits "float4" into "float" and 4. A name with no width has width 1.
func CutVectorWidth(name string) (stem string, width int) {
	for _, width := range [...]int{16, 2, 3, 4, 8} {
		if stem, ok := strings.CutSuffix(name, strconv.Itoa(width)); ok {
			return stem, width
		}
	}
	return name, 1
}
