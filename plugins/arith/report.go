package arith

import (
	"fmt"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/plugins"
)

// report places a finding at the operation, with a note at the use of its result.
func report(l *plugins.Launch, a *plugins.Arithmetic) {
	kind, fault, hint := explain(a)
	event := plugins.Event{Batch: a.Batch, Lanes: a.Lanes, Site: a.Operation}
	l.Report(plugins.Sighting{Kind: kind, Event: &event}, func() (plugins.Finding, func(plugins.Summary) string) {
		effect, label := a.Use.Words(a.Site)
		operation, callers := l.Locations(a.Operation, nil, plugins.Primary, "computed", l.Range.Item(a.Batch.Locate(a.Lane)))
		use, _ := l.Locations(a.Site, a.Calls, plugins.Related, label, l.First(&a.Event))
		use.Message = "the result " + effect + " here"
		locations := slices.Concat([]plugins.Location{operation}, callers, []plugins.Location{use})
		return plugins.Finding{Message: fault + ", and the result " + effect, Locations: locations, Hint: hint}, nil
	})
}

func explain(a *plugins.Arithmetic) (kind plugins.Kind, fault, hint string) {
	operands := strings.Join(a.Operands, ", ")
	expression := strings.TrimPrefix(a.Name, "__nv_") + "(" + operands + ")"
	if len(a.Name) == 1 {
		expression = strings.Join(a.Operands, " "+a.Name+" ")
	}
	switch a.Kind {
	case plugins.SignedOverflow, plugins.QuotientOverflow:
		return plugins.Overflow, fmt.Sprintf("signed overflow: %s does not fit in %d bits", expression, a.Bits),
			"compute in a wider type, bound the operands first, or use an unsigned type if it is meant to wrap"
	case plugins.WrappedIndex:
		return plugins.Overflow, fmt.Sprintf("the unsigned product %s wraps at 32 bits before it is widened", expression),
			"widen an operand before the product, as in (size_t)a * b"
	case plugins.Past24Bits:
		return plugins.Overflow, expression + " has an operand of more than 24 bits", "use an ordinary product"
	case plugins.BadShift:
		return plugins.Shift, fmt.Sprintf("a %d-bit value is shifted by %s", a.Bits, operands),
			fmt.Sprintf("keep the count from 0 to %d, or treat the others apart", a.Bits-1)
	case plugins.BadConversion:
		return plugins.Conversion, fmt.Sprintf("%s is cast to %s, which cannot hold it", operands, a.Name),
			"clamp the value before the cast, or use a saturating conversion"
	}
	return plugins.NaN, expression + " is not finite", "guard the operation against these operands"
}
