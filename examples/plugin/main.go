// This program is the oclsim command with one more check, which reports a NaN stored as a float.
package main

import (
	"encoding/binary"
	"math"

	"github.com/oclsim/oclsim/cli"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

type nanCheck struct{}

func (nanCheck) Name() string { return "nan" }

func (nanCheck) Attach(l *plugins.Launch) plugins.Subscription {
	s := plugins.Subscribe(plugins.Events{Access: func(a *plugins.Access) {
		if a.Object.Buffer == nil || a.Object.Type == nil || a.Object.Type.Name != "float" {
			return
		}
		var guilty workitem.Lanes
		for _, part := range a.Values {
			for lane := range a.Lanes.All() {
				if part.Size == 4 && isNaN(part.Data[lane*part.Step:]) {
					guilty.Add(lane)
				}
			}
		}
		if event := a.Event; !guilty.Empty() {
			event.Lanes = &guilty
			l.ReportAt("nan", &event, "a NaN is stored to "+a.Object.Name, "stored")
		}
	}})
	s.Wants = func(site *plugins.Site) bool { return site.Writes }
	return s
}

func isNaN(data []byte) bool {
	return math.IsNaN(float64(math.Float32frombits(binary.LittleEndian.Uint32(data))))
}

func main() { cli.Main(nanCheck{}) }
