// Written by tools/fit-drafts.
#include "draft/hands.h"

// clang-format off
const float nf_fitted_lane_weights[NF_LANE_TRAITS] =
    {-3.787F, -1.414F, -1.273F, -0.730F, -0.977F, -0.641F, -0.765F, -0.801F, -0.269F,
     -0.289F, -0.402F, -0.545F, -1.392F, -0.017F,  0.496F,  0.033F, -0.279F,  0.061F,
      0.214F,  0.536F, -0.080F, -0.156F,  0.115F, -0.111F,  0.337F,  0.216F};
