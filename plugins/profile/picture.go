package profile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/memory"
)

// A pattern is drawn as a row of lanes over a row of sectors or banks, with a line from each lane to
// where its access starts. The sizes are in pixels.
const (
	labelWidth = 56
	cellWidth  = 26
	cellHeight = 18
	targetsTop = 74
	// maxDrawn is how many bytes of each lane's access are shown.
	maxDrawn = 64
)

// A target is a sector or a bank.
type target struct {
	label   int64
	units   map[int64]bool // the bytes that are used in a sector, or the words in a bank
	crowded bool
}

func (p *page) draw(pattern *Pattern) {
	targets, targetOf, caption := pattern.targets()
	lanes := len(pattern.Offsets)
	p.print(`<figure><figcaption>The worst warp, in group %d, %s <code>%s</code>: %s for each lane, %s, %s.</figcaption>`,
		pattern.Group, pattern.Verb, pattern.Object, usertext.Count(pattern.Size, "byte"), cmp.Or(pattern.stride(), "with no common stride"), caption)
	span := max(lanes, len(targets)) * cellWidth
	p.print(`<svg role="img" width="%d" viewBox="0 0 %[1]d %d"><text class="label" y="13">lane</text>`, labelWidth+span+1, targetsTop+2*cellHeight)
	width := span / len(targets)
	for lane, offset := range pattern.Offsets {
		x := labelWidth + lane*cellWidth
		if offset < 0 {
			p.print(`<rect x="%d" y="1" width="%d" height="%d"/>`, x, cellWidth, cellHeight)
			continue
		}
		p.print(`<g><title>lane %d: byte %d</title><rect class="used" x="%d" y="1" width="%d" height="%d"/><text x="%d" y="14">%[1]d</text>`,
			lane, offset, x, cellWidth, cellHeight, x+cellWidth/2)
		p.print(`<line x1="%d" y1="%d" x2="%d" y2="%d"/></g>`, x+cellWidth/2, cellHeight+1, labelWidth+targetOf(offset)*width+width/2, targetsTop)
	}
	kind, amount := "sector", "bytes"
	if pattern.Space == memory.Local {
		kind, amount = "bank", "words"
	}
	p.print(`<text class="label" y="%d">%s</text><text class="label" y="%d">%s</text>`, targetsTop+13, kind, targetsTop+cellHeight+13, amount)
	for i, t := range targets {
		x, class := labelWidth+i*width, ""
		if t.crowded {
			class = "clash"
		} else if len(t.units) > 0 {
			class = "used"
		}
		p.print(`<g><title>%s %d</title><rect class="%s" x="%d" y="%d" width="%d" height="%d"/>`, kind, t.label, class, x, targetsTop, width, cellHeight)
		if t.label < 1000 || width > 2*cellWidth {
			p.print(`<text x="%d" y="%d">%d</text>`, x+width/2, targetsTop+13, t.label)
		}
		if len(t.units) > 0 {
			p.print(`<text x="%d" y="%d">%d</text>`, x+width/2, targetsTop+cellHeight+13, len(t.units))
		}
		p.print("</g>")
	}
	p.print("</svg></figure>")
}

// targets returns all the banks, or the sectors that are touched, and which of them an offset is in.
func (p *Pattern) targets() (targets []target, targetOf func(offset int64) int, caption string) {
	local := p.Space == memory.Local
	locate := func(offset int64) (label, unit int64) {
		if local {
			return offset / wordSize % banks, offset / wordSize
		}
		return offset / sectorSize, offset
	}
	units := map[int64]map[int64]bool{}
	for bank := int64(0); local && bank < banks; bank++ {
		units[bank] = map[int64]bool{}
	}
	for _, offset := range p.Offsets {
		for i := int64(0); offset >= 0 && i < min(p.Size, maxDrawn); i++ {
			label, unit := locate(offset + i)
			if units[label] == nil {
				units[label] = map[int64]bool{}
			}
			units[label][unit] = true
		}
	}
	labels, most := slices.Sorted(maps.Keys(units)), 0
	for _, label := range labels {
		used := len(units[label])
		most = max(most, used)
		targets = append(targets, target{label, units[label], p.Waste > 0 && (local && used > 1 || !local && used < sectorSize)})
	}
	switch {
	case p.Size > maxDrawn:
		caption = fmt.Sprintf("of which the first %d are drawn", maxDrawn)
	case local:
		caption = "with up to " + usertext.Count(most, "word") + " in a bank"
	default:
		caption = "in " + usertext.Count(len(targets), "sector")
	}
	return targets, func(offset int64) int {
		label, _ := locate(offset)
		return slices.Index(labels, label)
	}, caption
}
