/* Checking what an engine will make of a baked file. */
#ifndef FXBAKE_VERIFY_IMPORT_H
#define FXBAKE_VERIFY_IMPORT_H

#include "check/checks.h"

/* Checks the import file, if the file whose bytes these are has one, and sets `eight_bits`. */
FXB_MUST_USE fxb_status fxb_verify_import(fxb_engine choice, fxb_bytes bytes, fxb_subject *subject);

#endif
