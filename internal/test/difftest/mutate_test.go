package difftest

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/front/parse"
)

var token = regexp.MustCompile(`[%@]?[-\w.$]+`)

// families lists tokens that can stand in for each other.
var families = [][]string{
	strings.Fields("i1 i2 i7 i8 i16 i24 i32 i33 i48 i64 i65 i128 i256 half bfloat float double fp128 ptr"),
	strings.Fields("i8 i16 i32 i64 float double"),
	strings.Fields("add sub mul udiv sdiv urem srem shl lshr ashr and or xor"),
	strings.Fields("fadd fsub fmul fdiv frem"),
	strings.Fields("eq ne ult ule ugt uge slt sle sgt sge"),
	strings.Fields("oeq one olt ole ogt oge ord uno ueq une"),
	strings.Fields("zext sext trunc bitcast ptrtoint inttoptr fptosi fptoui sitofp uitofp fpext fptrunc addrspacecast"),
	strings.Fields("xchg add sub and nand or xor max min umax umin fadd fmax uinc_wrap"),
	strings.Fields("monotonic acquire release acq_rel seq_cst unordered"),
	strings.Fields("undef poison zeroinitializer null true false"),
	strings.Fields("global constant"),
}

var numbers = strings.Fields("0 1 2 3 4 5 7 8 16 31 32 33 63 64 65 127 128 255 1024 65536 -1 -2 -128 2147483647 -2147483648 " +
	"4294967296 9223372036854775807 -9223372036854775808 undef poison")

// mutate tries a number of edits on IR, and keeps those after which it still verifies.
func mutate(text string, random *rand.Rand, edits int) string {
	for range edits {
		edited := strings.Join(edit(strings.Split(text, "\n"), random), "\n")
		if _, err := parse.Module("", edited); err == nil {
			text = edited
		}
	}
	return text
}

func edit(lines []string, random *rand.Rand) []string {
	at := random.IntN(len(lines))
	for try := 0; try < 20 && (lines[at] == "" || strings.ContainsAny(lines[at][:1], "!;a")); try++ { // not metadata or attributes
		at = random.IntN(len(lines))
	}
	near := min(max(at+random.IntN(17)-12, 0), len(lines)-1)
	switch random.IntN(16) {
	case 0:
		return slices.Delete(lines, at, at+1)
	case 1:
		return slices.Insert(lines, near, lines[at])
	case 2:
		lines[at], lines[near] = lines[near], lines[at]
		return lines
	}
	spans := token.FindAllStringIndex(lines[at], -1)
	for try := 0; try < 8 && len(spans) > 0; try++ {
		span := spans[random.IntN(len(spans))]
		start, end := span[0], span[1]
		old := lines[at][start:end]
		choices := substitutes(old, lines[near], random)
		if len(choices) == 0 {
			continue
		}
		choice := choices[random.IntN(len(choices))]
		if old[0] == '%' || random.IntN(2) == 0 {
			lines[at] = lines[at][:start] + choice + lines[at][end:]
			break
		}
		// A type or a length must change everywhere at once.
		after := lines[at][end:min(end+2, len(lines[at]))]
		if !strings.ContainsAny(old[:1], "0123456789") {
			after = ""
		}
		word := strings.TrimPrefix(old, "@") + strings.ToValidUTF8(after, "")
		pattern := regexp.MustCompile(`\b` + regexp.QuoteMeta(word) + `\b`)
		replaced := pattern.ReplaceAllLiteralString(strings.Join(lines, "\n"), strings.TrimPrefix(choice, "@")+after)
		return strings.Split(replaced, "\n")
	}
	return lines
}

// substitutes lists what might replace a token, given another line of the module.
func substitutes(old, neighbour string, random *rand.Rand) (choices []string) {
	switch {
	case old[0] == '%' && random.IntN(3) == 0:
		return append([]string{"undef", "poison", "zeroinitializer", "undef"}, numbers[random.IntN(len(numbers))])
	case old[0] == '%' || old[0] == '@':
		choices = slices.DeleteFunc(token.FindAllString(neighbour, -1), func(other string) bool { return other[0] != old[0] })
		if old[0] == '@' && len(old) > 4 { // another overload of a built-in
			choices = append(choices, old[:len(old)-1], old+"i", old[:len(old)-1]+string("cjlmfd"[random.IntN(6)]))
		}
		return choices
	case strings.ContainsAny(old[:1], "-0123456789"):
		return numbers
	}
	for _, family := range families {
		if slices.Contains(family, old) {
			choices = append(choices, family...)
		}
	}
	return choices
}
