package main

func Example() {
	main()
	// Output:
	// out-of-bounds read of x[4]: x has 4 elements
	//   in apply: %2 = load float, float addrspace(1)* %1, align 4
	// out-of-bounds write to x[4]: x has 4 elements
	//   in apply: store float %3, float addrspace(1)* %1, align 4
	// 5 work-items give [1 8 27 64]
	// 4 work-items give [1 8 27 64]
}
