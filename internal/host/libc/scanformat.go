package libc

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A conversion is one directive of a scanf format that starts with %.
type conversion struct {
	discards bool
	width    int // 0 if there is none
	length   string
	verb     byte
	accepts  func(byte) bool // for the verbs that read characters
}

var conversionSyntax = regexp.MustCompile(`^%(\*?)(\d{0,9})(hh|ll|[hljztL]?)(\[\^\]?[^\]]*\]|\[\]?[^\]]*\]|[diouxXaAeEfFgGscpn%])`)

// integerBytes is the size of an integer by its length modifier.
var integerBytes = map[string]int{"hh": 1, "h": 2, "": 4, "l": 8, "ll": 8, "j": 8, "z": 8, "t": 8, "L": 8}

// integerBases is the base that each integer verb reads; 0 goes by the number's prefix.
var integerBases = map[byte]int{'d': 10, 'u': 10, 'i': 0, 'o': 8, 'x': 16, 'X': 16, 'p': 16}

// parseConversion reads the conversion that a format starts with.
func parseConversion(format string) (v conversion, rest string, err error) {
	match := conversionSyntax.FindStringSubmatch(format)
	if match == nil {
		return v, "", errors.New("the format has a conversion that is not valid")
	}
	whole, star := match[0], match[1]
	width, specifier := match[2], match[4]
	v = conversion{discards: star != "", length: match[3], verb: specifier[0]}
	v.width, _ = strconv.Atoi(width)
	switch v.verb {
	case 's':
		v.accepts = noneOf(whitespace)
	case 'c':
		v.accepts = noneOf("")
		v.width = max(v.width, 1)
	case '[':
		v.accepts = scanSet(specifier[1 : len(specifier)-1])
	case 'p':
		v.length = "l"
	}
	isWide := v.accepts != nil && v.length != ""
	isOtherFloat := v.isFloat() && v.length != "" && v.length != "l"
	if isWide || isOtherFloat {
		return v, "", fmt.Errorf("the conversion %q is %w", whole, errNotSupported)
	}
	return v, format[len(whole):], nil
}

var errNotSupported = errors.New("not supported")

func (v conversion) isFloat() bool { return strings.IndexByte("aAeEfFgG", v.verb) >= 0 }

// scanSet returns the test for what stands between the brackets of %[...].
func scanSet(list string) func(byte) bool {
	list, negated := strings.CutPrefix(list, "^")
	var listed [256]bool
	for i := range len(list) {
		isRange := list[i] == '-' && i > 0 && i+1 < len(list) && list[i-1] <= list[i+1]
		if !isRange {
			listed[list[i]] = true
			continue
		}
		for b := list[i-1]; b < list[i+1]; b++ {
			listed[b] = true
		}
	}
	return func(b byte) bool { return listed[b] != negated }
}
