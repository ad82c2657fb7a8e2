/* Warnings of what storing a texture has done to it. */
#ifndef FXBAKE_JOB_SHRINKING_H
#define FXBAKE_JOB_SHRINKING_H

#include "job/job.h"

/*
 * Appends a warning if a baked texture is or packs an SDF whose spread is too narrow for its texels, or whose
 * shape shrinking has broken by more than the preset lets `verify` pass. So does a map that leaves a frame no
 * texel, whose own mask is doubtful, or whose blocks were given up or spoil its pace. Call it before writing
 * the texture, which then reuses the values computed here.
 */
FXB_MUST_USE fxb_status fxb_job_warn_of_shrinking(fxb_job *job, int texture, fxb_text *text,
                                                  fxb_error *error);

#endif
