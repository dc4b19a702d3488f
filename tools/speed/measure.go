package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A cost is what one run takes. Zero means that it was not measured.
type cost struct {
	seconds float64
	peakMiB float64
}

// A pair has the costs of the two levels of checking.
type pair struct{ all, memory cost }

type result struct {
	name             string
	oclsim, oclgrind pair
	native           float64 // PoCL's seconds
	threaded, scaled []cost  // oclsim with every check, for each further thread count and each scale
	notes            []string
}

// measure fails if oclsim does not run the workload clean, or a peer's dumps differ from oclsim's.
// A peer that cannot run it only leaves a note.
func (s *settings) measure(w workload) (r result, err error) {
	r.name = w.name
	file, err := filepath.Abs(w.path)
	if err != nil {
		return r, err
	}
	ours, _, err := w.execute(s.oclsim, "run", file)
	if err != nil {
		return r, err
	}
	if s.oclgrind != "" {
		if err := s.measureOclgrind(w, ours, &r); err != nil {
			return r, fmt.Errorf("compared with Oclgrind: %w", err)
		}
	}
	if s.python != "" {
		if err := s.measureNative(w, ours, &r); err != nil {
			return r, fmt.Errorf("compared with PoCL: %w", err)
		}
	}

	r.oclsim.all, err = s.timeOclsim(w, "all", s.threads[0], 1)
	if err != nil {
		return r, err
	}
	r.oclsim.memory, err = s.timeOclsim(w, "memory", s.threads[0], 1)
	if err != nil {
		return r, err
	}
	r.threaded = make([]cost, len(s.threads)-1)
	for i, threads := range s.threads[1:] {
		r.threaded[i], err = s.timeOclsim(w, "all", threads, 1)
		if err != nil {
			return r, err
		}
	}
	if strings.Contains(w.text, scaleMark) {
		r.scaled = make([]cost, len(s.scales))
	}
	for i := range r.scaled {
		r.scaled[i], err = s.timeOclsim(w, "all", s.threads[0], s.scales[i])
		if err != nil {
			return r, err
		}
	}
	return r, nil
}

func (r *result) note(what string, err error) {
	r.notes = append(r.notes, what+": "+firstLine(err.Error()))
}

// measureOclgrind fails only if its dump differs from ours.
func (s *settings) measureOclgrind(w workload, ours string, r *result) error {
	var theirs string
	peer, err := s.forOclgrind(w)
	if err == nil {
		theirs, err = s.oclgrindDump(peer)
	}
	if err != nil {
		r.note("Oclgrind cannot run it", err)
		return nil
	}
	if err := w.compareDumps(ours, theirs); err != nil {
		return err
	}
	r.oclgrind, err = s.timeOclgrind(peer)
	if err != nil {
		r.note("Oclgrind cannot run it with every check", err)
	}
	return nil
}

// measureNative fails only if PoCL's dump differs from ours.
func (s *settings) measureNative(w workload, ours string, r *result) error {
	theirs, seconds, err := s.runNative(w)
	r.native = seconds
	if err != nil {
		r.note("PoCL cannot run it", err)
		return nil
	}
	return w.compareDumps(ours, theirs)
}

func (s *settings) timeOclsim(w workload, checks string, threads, scale int) (cost, error) {
	file, err := s.writeTimed(w, scale)
	if err != nil {
		return cost{}, err
	}
	command := []string{s.oclsim, "run", "--checks", checks, "--num-threads", strconv.Itoa(threads), file}
	// The wrapper that reads the peak takes as long as a short workload, so its run is not timed.
	c, err := s.executeForPeak(w, command...)
	if err != nil {
		return c, err
	}
	times := make([]float64, s.runs)
	for i := range times {
		start := time.Now()
		if _, _, err := w.execute(command...); err != nil {
			return c, err
		}
		times[i] = time.Since(start).Seconds()
	}
	slices.Sort(times)
	c.seconds = times[len(times)/2]
	return c, nil
}

func (s *settings) writeTimed(w workload, scale int) (string, error) {
	text, err := w.timedText(scale)
	if err != nil {
		return "", err
	}
	return s.writeLaunch(text)
}

func (s *settings) writeLaunch(text string) (string, error) {
	file := filepath.Join(s.scratch, "launch.sim")
	return file, os.WriteFile(file, []byte(text), 0o666)
}

// executeForPeak runs a command under GNU time, if there is one. A child's own resource usage will
// not do: on Linux its peak starts from this process's.
func (s *settings) executeForPeak(w workload, command ...string) (c cost, err error) {
	report := filepath.Join(s.scratch, "peak")
	hasTime := exec.Command("time", "--version").Run() == nil
	if hasTime {
		command = append([]string{"time", "-f", "%M", "-o", report}, command...)
	}
	start := time.Now()
	_, _, err = w.execute(command...)
	c.seconds = time.Since(start).Seconds()
	if err != nil || !hasTime {
		return c, err
	}
	text, err := os.ReadFile(report)
	if err != nil {
		return c, err
	}
	kiB, err := strconv.ParseFloat(strings.TrimSpace(string(text)), 64)
	c.peakMiB = kiB / 1024
	return c, err
}

// execute runs a command in the workload's folder, where both simulators look for its program.
func (w workload) execute(command ...string) (stdout, stderr string, err error) {
	var out, messages bytes.Buffer
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = filepath.Dir(w.path)
	cmd.Stdout, cmd.Stderr = &out, &messages
	if err = cmd.Run(); err != nil && messages.Len() > 0 {
		err = fmt.Errorf("%w: %s", err, bytes.TrimSpace(messages.Bytes()))
	}
	return out.String(), messages.String(), err
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}
