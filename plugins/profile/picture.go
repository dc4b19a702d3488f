package profile

import (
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
	baseline   = 13 // of a cell's text, below its top
	targetsTop = 74
	// maxDrawn is how many bytes of each lane's access are shown.
	maxDrawn = 64
)

// A target is a sector or a bank.
type target struct {
	label    int64
	units    map[int64]bool // the bytes that are used in a sector, or the words in a bank
	wasteful bool           // a bank with several words, or a sector that is not filled
}

func (p *page) draw(pattern *Pattern) {
	targets, targetOf, caption := pattern.targets()
	size := usertext.Count(pattern.Size, "byte")
	p.print(`<figure><figcaption>The worst warp, in %s %d, %s <code>%s</code>: %s for each lane, %s, %s.</figcaption>`,
		p.data.Dialect.Words("group"), pattern.Group, pattern.Verb, pattern.Object, size, pattern.spread().String(), caption)
	span := max(len(pattern.Offsets), len(targets)) * cellWidth
	targetWidth := span / len(targets)
	p.print(`<svg role="img" width="%d" viewBox="0 0 %[1]d %d">`, labelWidth+span+1, targetsTop+2*cellHeight)
	p.drawLanes(pattern.Offsets, targetOf, targetWidth)
	p.drawTargets(targets, pattern.Space, targetWidth)
	p.print("</svg></figure>")
}

func (p *page) drawLanes(offsets []int64, targetOf func(offset int64) int, targetWidth int) {
	p.print(`<text class="label" y="%d">lane</text>`, baseline)
	for lane, offset := range offsets {
		x := labelWidth + lane*cellWidth
		if offset < 0 {
			p.print(`<rect x="%d" y="1" width="%d" height="%d"/>`, x, cellWidth, cellHeight)
			continue
		}
		middle := x + cellWidth/2
		targetMiddle := labelWidth + targetOf(offset)*targetWidth + targetWidth/2
		p.print(`<g><title>lane %d: byte %d</title>`, lane, offset)
		p.print(`<rect class="used" x="%d" y="1" width="%d" height="%d"/>`, x, cellWidth, cellHeight)
		p.print(`<text x="%d" y="%d">%d</text>`, middle, 1+baseline, lane)
		p.print(`<line x1="%d" y1="%d" x2="%d" y2="%d"/></g>`, middle, cellHeight+1, targetMiddle, targetsTop)
	}
}

func (p *page) drawTargets(targets []target, space memory.Space, width int) {
	const labelsY, amountsY = targetsTop + baseline, targetsTop + cellHeight + baseline
	kind, amount := "sector", "bytes"
	if space == memory.Local {
		kind, amount = "bank", "words"
	}
	p.print(`<text class="label" y="%d">%s</text>`, labelsY, kind)
	p.print(`<text class="label" y="%d">%s</text>`, amountsY, amount)
	for i, t := range targets {
		x := labelWidth + i*width
		class := ""
		if t.wasteful {
			class = "clash"
		} else if len(t.units) > 0 {
			class = "used"
		}
		p.print(`<g><title>%s %d</title>`, kind, t.label)
		p.print(`<rect class="%s" x="%d" y="%d" width="%d" height="%d"/>`, class, x, targetsTop, width, cellHeight)
		if t.label < 1000 || width > 2*cellWidth { // it fits
			p.print(`<text x="%d" y="%d">%d</text>`, x+width/2, labelsY, t.label)
		}
		if len(t.units) > 0 {
			p.print(`<text x="%d" y="%d">%d</text>`, x+width/2, amountsY, len(t.units))
		}
		p.print("</g>")
	}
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
	labels := slices.Sorted(maps.Keys(units))
	most := 0
	for _, label := range labels {
		used := len(units[label])
		most = max(most, used)
		wasteful := used < sectorSize
		if local {
			wasteful = used > 1
		}
		targets = append(targets, target{label, units[label], wasteful && p.Waste > 0})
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
