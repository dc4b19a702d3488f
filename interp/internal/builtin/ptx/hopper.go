package ptx

import "strings"

// hopperFeatures says, by a part of an instruction's or intrinsic's name, what it belongs to.
var hopperFeatures = [...]struct{ part, feature string }{
	{"wgmma", "Hopper's warpgroup products"},
	{"async.bulk", "Hopper's tensor memory accelerator"},
	{"tensormap", "Hopper's tensor memory accelerator"},
	{"cluster", "Hopper's clusters"},
	{"mapa", "Hopper's clusters"},
	{"getctarank", "Hopper's clusters"},
	{"stmatrix", "Hopper"},
	{"tcgen05", "Blackwell's tensor memory"},
}

func hopperFeature(name string) string {
	for _, f := range hopperFeatures {
		if strings.Contains(name, f.part) {
			return f.feature
		}
	}
	return ""
}

// NeedsHopper reports whether an instruction or intrinsic is refused as being newer than sm_89.
func NeedsHopper(name string) bool { return hopperFeature(name) != "" }
