/* What a store's folder would hold if the power failed now.
 *
 * Each sector of a file, its length, and the journal's name are as of their last sync or as they are now. */
#pragma once

#include "disk.h"

/* Follow the syncs of a folder, with all that it holds so far taken to be on disk. */
void power_follow(int folder);
/* Call for each sync that succeeds. */
void power_note_sync(disk_call kind, int fd);
void power_cut(int into_folder);
