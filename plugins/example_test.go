package plugins_test

import (
	"context"
	"fmt"
	"log"

	"github.com/oclsim/oclsim"
	"github.com/oclsim/oclsim/plugins"
)

// noWrites is a check that reports each write to the objects of one name.
type noWrites struct{ object string }

func (noWrites) Name() string { return "nowrites" }

func (check noWrites) Attach(launch *plugins.Launch) plugins.Subscription {
	subscription := plugins.Subscribe(plugins.Events{Access: func(access *plugins.Access) {
		if access.Object.Name == check.object {
			launch.ReportAt("forbidden-write", &access.Event, check.object+" is written", "written")
		}
	}})
	subscription.Wants = func(site *plugins.Site) bool { return site.Writes }
	return subscription
}

func ExamplePlugin() {
	ctx := context.Background()
	program, err := oclsim.Load(ctx, oclsim.File("../examples/race/reverse.ll"))
	if err != nil {
		log.Fatal(err)
	}

	launch := oclsim.Launch{
		Kernel:  "reverse_fixed",
		Global:  oclsim.Size{64},
		Local:   oclsim.Size{64},
		Plugins: []plugins.Plugin{noWrites{object: "tile"}},
	}
	result, err := program.Run(ctx, launch, oclsim.In(make([]float32, 64)), oclsim.Out(make([]float32, 64)))
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range result.Findings {
		fmt.Printf("line %d: %s [%s]\n", f.Locations[0].Line, f.Message, f.Kind)
	}
	// Output: line 15: tile is written [forbidden-write]
}
