/* The plan that a command line asks for. */
#include "cli/cli.h"

fxb_status fxb_call_plan(const fxb_call *call, const char *folder, fxb_plan *plan, fxb_error *error) {
    const fxb_preset_request request = {.name = call->operands[0], .overrides = call->overrides};
    fxb_preset *preset = FXB_NEW(call->arena, fxb_preset, 1);
    FXB_TRY(preset ? fxb_preset_load(&request, call->arena, preset, error) : FXB_NO_MEMORY(error));
    const fxb_plan_request inputs = {fxb_call_inputs(call), folder, call->command->may_lack_inputs};
    FXB_TRY(fxb_plan_make(preset, &inputs, call->arena, plan, error));
    if (plan->input_count == 0 && plan->skipped.count) {
        return FXB_REFUSE(error, FXB_SKIPPED((const fxb_skipped *)plan->skipped.items));
    }
    return fxb_call_check_flags(call, plan, error);
}

fxb_list fxb_call_inputs(const fxb_call *call) {
    return (fxb_list){call->operands + 1, call->operand_count - 1};
}
