package launch

import (
	"cmp"
	"context"
	"io"
	"time"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/program"
)

// maxTrial is how long one launch is tried for.
const maxTrial = 5 * time.Second

// Suggest returns a launch of a kernel for a user to start from. It runs the likely ones in turn, and
// returns the first that has no finding. Failing that it returns the first, with a caveat.
func Suggest(ctx context.Context, k *program.Kernel) (_ *Sample, caveat string) {
	const unfinished = "this launch was not tried to its end"
	all := samples(k)
	for _, s := range all {
		finding, finished := s.try(ctx)
		if finished && finding == "" {
			return s, ""
		}
		caveat = cmp.Or(caveat, finding, unfinished)
		if finding == "" {
			break
		}
	}
	return all[0], caveat
}

// try runs the launch, and describes its first finding if it has one.
func (s *Sample) try(ctx context.Context) (finding string, finished bool) {
	ctx, cancel := context.WithTimeout(ctx, maxTrial)
	defer cancel()
	if ctx.Err() != nil {
		return "", false
	}
	job, err := s.job()
	if err != nil {
		return "", false
	}
	defer job.Release()
	var options device.Options
	options.Stdout = io.Discard
	var found report.Collector
	finished, _ = job.Execute(ctx, options, &found) // any failure leaves it unfinished
	if findings := found.Report().Findings; len(findings) > 0 {
		return "the kernel has a bug, or needs other arguments: " + findings[0].Message, finished
	}
	return "", finished
}

func (s *Sample) job() (*Job, error) {
	k := s.Launch.Kernel
	group := s.Launch.Range.Local[:]
	step := &Step{Program: new(Program), Kernel: k.Symbol, Global: group, Local: group, SharedMem: s.Launch.SharedMem, Repeat: 1}
	for _, text := range s.args {
		arg, err := ParseArg(text)
		if err != nil {
			return nil, err
		}
		step.Args = append(step.Args, arg)
	}
	return newJob(&Run{Programs: []*Program{step.Program}, Steps: []*Step{step}}, []*program.Program{k.Program})
}
