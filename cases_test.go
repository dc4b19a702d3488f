package oclsim_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/test/clangtest"
	"github.com/oclsim/oclsim/oclsimtest"
)

func TestCases(t *testing.T) {
	clangtest.Need(t)
	for _, language := range []string{"opencl", "cuda", "hip"} {
		t.Run(language, func(t *testing.T) {
			oclsimtest.Cases{Threads: []int{1, 2, 16}}.Run(t, filepath.Join("testdata", "cases", language))
		})
	}
}

// TestCUDACasesAsHIP ports the CUDA cases that need no PTX.
func TestCUDACasesAsHIP(t *testing.T) {
	clangtest.Need(t)
	unportable := []string{
		"bug_race_ptx_relaxed_flag", "ok_ptx_release_flag", "ok_inline_ptx", "bug_ptx_load_from_other_space",
		// libcu++ and the __nv_ functions are CUDA's alone.
		"ok_library_atomic_round_last_byte", "ok_ordered_atomics", "bug_race_ordered_atomics", "ok_aligned_heap_and_spaces",
		// AMD's __ldg is a plain load.
		"bug_restrict_ldg_of_written_data", "bug_restrict_last_block_reads_through_cache",
		// HIP's compiler does not believe a cast of a variable's address, and aligns large arrays further.
		"bug_misaligned_shared_row_as_float4", "bug_misaligned_shared_bytes_as_double", "bug_misaligned_private_pairs_as_int4",
		"bug_misaligned_dynamic_shared", "bug_misaligned_constant_strictly",
		"ok_misaligned_rounded_by_hand", "ok_misaligned_rounded_by_hand_strictly",
		// The lanes of a wave cannot meet across a branch, or wait for one another.
		"ok_shuffle_in_two_branches", "ok_lock_within_warp", "ok_syncwarp_in_two_branches",
	}
	// With wavefronts of 64, the 32-bit masks of these are a bug.
	narrow := []string{"ok_shfl_reduce", "ok_match_any", "ok_ballot_compact", "ok_activemask_partial_warp",
		"ok_shared_sums_padded", "bug_uninit_shared_sums"}
	folder := t.TempDir()
	for _, path := range must(filepath.Glob("testdata/cases/cuda/*.*")) {
		name, text := filepath.Base(path), string(must(os.ReadFile(path)))
		stem, extension, _ := strings.Cut(name, ".")
		switch {
		case slices.Contains(unportable, stem):
			continue
		case extension == "sim":
			text = strings.Replace(text, stem+".cu", stem+".hip", 1)
		case extension == "cu":
			name = stem + ".hip"
			text = clangtest.Hipify(text)
			if slices.Contains(narrow, stem) {
				text += "// options: --offload-arch=gfx1030\n"
			}
		}
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	oclsimtest.RunCases(t, folder)
}
