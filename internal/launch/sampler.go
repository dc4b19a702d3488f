package launch

import (
	"encoding/binary"
	"errors"
	"strings"
)

// samplerWords are OpenCL C's CLK_ constants, in the values that clang gives them.
var samplerWords = [...]struct {
	name        string
	value, mask uint32
}{
	{"unnormalized", 0, 0x1}, {"normalized", 1, 0x1},
	{"none", 0, 0xe}, {"clamp-to-edge", 2, 0xe}, {"clamp", 4, 0xe}, {"repeat", 6, 0xe}, {"mirrored-repeat", 8, 0xe},
	{"nearest", 0x10, 0x30}, {"linear", 0x20, 0x30},
}

// samplerBytes reads a sampler, as words such as "normalized,repeat,linear" or as its number.
func samplerBytes(d *Data) ([]byte, error) {
	const nearest, filterMask = 0x10, 0x30
	if d.Source != Values && d.Source != Fill {
		return nil, errors.New("a sampler is words such as normalized,repeat,linear")
	}
	if value, err := (number{unsigned, 4}).parse((&words{rest: d.Text}).next(""), d.Hex); err == nil && countWords(d.Text) == 1 {
		return binary.LittleEndian.AppendUint32(nil, uint32(value)), nil
	}
	var sampler, chosen uint32
	spelling := strings.NewReplacer("|", " ", "clk_address_", "", "clk_filter_", "",
		"clk_normalized_coords_true", "normalized", "clk_normalized_coords_false", "unnormalized", "_", "-")
	for w := (words{rest: spelling.Replace(strings.ToLower(d.Text))}); w.skip(); {
		value, mask, err := samplerWord(w.next(""))
		if err != nil {
			return nil, err
		}
		if chosen&mask != 0 {
			return nil, errors.New("a sampler has one kind of coordinates, one addressing mode and one filter")
		}
		sampler, chosen = sampler|value, chosen|mask
	}
	if chosen&filterMask == 0 {
		sampler |= nearest
	}
	return binary.LittleEndian.AppendUint32(nil, sampler), nil
}

func samplerWord(word string) (value, mask uint32, err error) {
	var names []string
	for _, w := range samplerWords {
		if w.name == word {
			return w.value, w.mask, nil
		}
		names = append(names, w.name)
	}
	return 0, 0, unknownWord("sampler setting", word, names)
}
