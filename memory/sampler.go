package memory

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Sampler is a sampler as OpenCL C writes it: CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP and so on.
type Sampler uint32

// The flags of a sampler. It has one addressing mode and one filter.
const (
	NormalizedCoords Sampler = 1

	AddressNone           Sampler = 0
	AddressClampToEdge    Sampler = 2
	AddressClamp          Sampler = 4
	AddressRepeat         Sampler = 6
	AddressMirroredRepeat Sampler = 8
	AddressMask           Sampler = 0xe

	FilterNearest Sampler = 0x10
	FilterLinear  Sampler = 0x20
	FilterMask    Sampler = 0x30
)

// A flag is written as CLK_, its group, and its name.
type samplerFlag struct {
	group, name string
	value, mask Sampler
}

var samplerFlags = [...]samplerFlag{
	{"NORMALIZED_COORDS_", "FALSE", 0, NormalizedCoords},
	{"NORMALIZED_COORDS_", "TRUE", NormalizedCoords, NormalizedCoords},
	{"ADDRESS_", "NONE", AddressNone, AddressMask},
	{"ADDRESS_", "CLAMP_TO_EDGE", AddressClampToEdge, AddressMask},
	{"ADDRESS_", "CLAMP", AddressClamp, AddressMask},
	{"ADDRESS_", "REPEAT", AddressRepeat, AddressMask},
	{"ADDRESS_", "MIRRORED_REPEAT", AddressMirroredRepeat, AddressMask},
	{"FILTER_", "NEAREST", FilterNearest, FilterMask},
	{"FILTER_", "LINEAR", FilterLinear, FilterMask},
}

// String returns the sampler as OpenCL C.
func (s Sampler) String() string {
	var names []string
	for _, f := range samplerFlags {
		if s&f.mask == f.value {
			names = append(names, "CLK_"+f.group+f.name)
		}
	}
	return strings.Join(names, " | ")
}

// ParseSampler reads a number, or flags in any letter case with "|", ",", "+" or spaces between them.
// A flag is written as in OpenCL C, or short: "normalized", "clamp_to_edge", "linear". What is left
// out is unnormalised, no addressing mode and nearest.
func ParseSampler(text string) (Sampler, error) {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("|,+", r) })
	if len(words) == 0 {
		return 0, errors.New(`a sampler needs flags, such as "normalized|repeat|linear"`)
	}
	var s, given Sampler
	for _, word := range words {
		f, err := parseSamplerFlag(word)
		if err != nil {
			return 0, err
		}
		if (s^f.value)&given&f.mask != 0 {
			return 0, fmt.Errorf("the sampler flag %q contradicts an earlier one", word)
		}
		s, given = s|f.value, given|f.mask
	}
	if s&FilterMask == 0 {
		s |= FilterNearest
	}
	return s, nil
}

func parseSamplerFlag(word string) (samplerFlag, error) {
	if n, err := strconv.ParseUint(word, 0, 32); err == nil {
		if s := Sampler(n); s < FilterMask && s&AddressMask <= AddressMirroredRepeat {
			return samplerFlag{value: s, mask: ^Sampler(0)}, nil
		}
		return samplerFlag{}, fmt.Errorf("%s is not the value of a sampler", word)
	}
	name := strings.ReplaceAll(bareName(word), "-", "_")
	switch name {
	case "NORMALIZED", "NORMALISED":
		name = "TRUE"
	case "UNNORMALIZED", "UNNORMALISED":
		name = "FALSE"
	}
	i := slices.IndexFunc(samplerFlags[:], func(f samplerFlag) bool { return strings.TrimPrefix(name, f.group) == f.name })
	if i < 0 {
		return samplerFlag{}, fmt.Errorf("no sampler flag is named %q: choose from normalized, unnormalized, "+
			"none, clamp_to_edge, clamp, repeat, mirrored_repeat, nearest and linear", word)
	}
	return samplerFlags[i], nil
}
