// Package native lets leandiff see which lines of C an interpreter runs. It needs no special build and no privilege:
// only the debug information that most builds of CPython keep.
//
// # The table
//
// A compiler notes, in DWARF, at which address each statement's code begins. [Load] reads that from an executable or
// an extension module into a [Table], which has each function with its lines, and each address with the lines that
// begin there. An optimising compiler inlines and merges, so a line may have many addresses, and an address several
// lines. A line counts as reached once any of its addresses has been.
//
// The table also has the constants in each line's machine code. For the line
//
//	if (strcmp(errors, "ignore") == 0 && ch > 0xFF)
//
// those are "ignore" and 255. They guide the drawing of inputs.
//
// # The breakpoints
//
// [BuildTrap] compiles trap/trap.c, a small extension module that the Python worker loads. It overwrites the first
// byte at each chosen address of a table with a breakpoint. When one is hit, its signal handler notes the address, puts
// the byte back and resumes. So each address costs one signal in the life of a worker, and nothing afterwards.
//
// Tables and the module are cached, by the identity of the file that they were made for.
package native
