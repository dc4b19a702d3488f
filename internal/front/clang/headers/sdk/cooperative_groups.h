// What a plain C++ file sees of cooperative groups, through a header that it shares with device code.
#pragma once

namespace cooperative_groups {
class thread_group;
class thread_block;
class grid_group;
class coalesced_group;
} // namespace cooperative_groups
