package libc

import "github.com/oclsim/oclsim/interp"

// The classes of characters in the C locale.
const (
	digits      = "0123456789"
	hexDigits   = digits + "abcdefABCDEF"
	lowerCase   = "abcdefghijklmnopqrstuvwxyz"
	upperCase   = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	letters     = lowerCase + upperCase
	punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
	whitespace  = " \t\n\v\f\r"
	lastASCII   = 0x7f
)

var classes = map[string]func(byte) bool{
	"isalnum":  oneOf(letters + digits),
	"isalpha":  oneOf(letters),
	"isascii":  func(byte) bool { return true },
	"isblank":  oneOf(" \t"),
	"iscntrl":  func(b byte) bool { return b < ' ' || b == lastASCII },
	"isdigit":  oneOf(digits),
	"isgraph":  oneOf(letters + digits + punctuation),
	"islower":  oneOf(lowerCase),
	"isprint":  oneOf(letters + digits + punctuation + " "),
	"ispunct":  oneOf(punctuation),
	"isspace":  oneOf(whitespace),
	"isupper":  oneOf(upperCase),
	"isxdigit": oneOf(hexDigits),
}

func classifier(isMember func(byte) bool) func(*interp.Call) {
	return func(c *interp.Call) {
		character := c.Arg(0).Uint()
		setBool(c, character <= lastASCII && isMember(byte(character)))
	}
}

func converter(convert func(byte) byte) func(*interp.Call) {
	return func(c *interp.Call) {
		character := c.Arg(0).Uint()
		if character <= lastASCII {
			character = uint64(convert(byte(character)))
		}
		c.Result().SetUint(character)
	}
}

func toLower(b byte) byte {
	if 'A' <= b && b <= 'Z' {
		return b - 'A' + 'a'
	}
	return b
}

func toUpper(b byte) byte {
	if 'a' <= b && b <= 'z' {
		return b - 'a' + 'A'
	}
	return b
}
