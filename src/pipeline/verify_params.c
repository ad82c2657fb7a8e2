#include "fxbake/verify.h"

FXB_DEFINE_PARAMS(fxb_verify_params, FXB_VERIFY_PARAMS, .finish = NULL);
