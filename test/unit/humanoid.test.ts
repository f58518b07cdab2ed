import { describe, expect, it } from 'vitest';
import { humanoidByNames } from '#shared/model/bone-names';
import { hasHumanLimbs } from '#shared/model/humanoid';
import { statedHumanoid } from '#shared/vrm/human-bones';

const find = (names: string[]) => humanoidByNames(names.map((name, depth) => ({ bone: name, name, depth })));
const BONES =
  'hips spine head leftShoulder leftUpperArm leftLowerArm leftHand leftIndexProximal leftUpperLeg leftLowerLeg leftFoot';

// The bones above, then after a bar those that must not be taken for them.
const RIGS = {
  VRoid: `J_Bip_C_Hips, J_Bip_C_Spine, J_Bip_C_Head, J_Bip_L_Shoulder, J_Bip_L_UpperArm, J_Bip_L_LowerArm,
    J_Bip_L_Hand, J_Bip_L_Index1, J_Bip_L_UpperLeg, J_Bip_L_LowerLeg, J_Bip_L_Foot
    | J_Sec_L_Bust1, J_Roll_L_UpperArm`,
  Mixamo: `mixamorig:Hips, mixamorig:Spine, mixamorig:Head, mixamorig:LeftShoulder, mixamorig:LeftArm,
    mixamorig:LeftForeArm, mixamorig:LeftHand, mixamorig:LeftHandIndex1, mixamorig:LeftUpLeg,
    mixamorig:LeftLeg, mixamorig:LeftFoot
    | mixamorig:HeadTop_End`,
  Unreal: `pelvis, spine_01, head, clavicle_l, upperarm_l, lowerarm_l, hand_l, index_01_l, thigh_l, calf_l,
    foot_l
    | ik_hand_l, upperarm_twist_01_l, index_metacarpal_l, ik_foot_l`,
  Biped: `Bip01 Pelvis, Bip01 Spine, Bip01 Head, Bip01 L Clavicle, Bip01 L UpperArm, Bip01 L Forearm,
    Bip01 L Hand, Bip01 L Finger1, Bip01 L Thigh, Bip01 L Calf, Bip01 L Foot
    | Bip01 L Finger0, Bip01 L Finger01, Bip01 HeadNub`,
  'Auto-Rig Pro': `root.x, spine_01.x, head.x, shoulder.l, arm_stretch.l, forearm_stretch.l, hand.l, c_index1.l,
    thigh_stretch.l, leg_stretch.l, foot.l
    | root, arm_twist.l`,
  'Character Creator': `CC_Base_Hip, CC_Base_Waist, CC_Base_Head, CC_Base_L_Clavicle, CC_Base_L_Upperarm, CC_Base_L_Forearm,
    CC_Base_L_Hand, CC_Base_L_Index1, CC_Base_L_Thigh, CC_Base_L_Calf, CC_Base_L_Foot
    | CC_Base_L_UpperarmTwist01, CC_Base_L_IndexToe1`,
  Daz: `hip, abdomenLower, head, lCollar, lShldrBend, lForearmBend, lHand, lIndex1, lThighBend, lShin, lFoot
    | lShldrTwist`,
  MMD: `下半身, 上半身, 頭, 左肩, 左腕, 左ひじ, 左手首, 左人指１, 左足, 左ひざ, 左足首
    | 左足ＩＫ, 左腕捩, 左肩P, センター`,
  'MMD in Blender': `下半身, 上半身, 頭, 肩.L, 腕.L, ひじ.L, 手首.L, 人指１.L, 足.L, ひざ.L, 足首.L
    | 足ＩＫ.L`,
  "a character's name": `Mia_Hips_01, Mia_Spine_02, Mia_Head_03, Mia_Shoulder.L_04, Mia_Arm.L_05, Mia_Elbow.L_06,
    Mia_Wrist.L_07, Mia_IndexFinger1.L_08, Mia_Leg.L_09, Mia_Knee.L_10, Mia_Ankle.L_11
    | Mia_handIK.L_12`,
};

describe('humanoid bones', () => {
  it.each(Object.entries(RIGS))('are found by the names of %s', (_, rig) => {
    const [wanted, decoys] = rig.split('|').map((names) => names.trim().split(/,\s+/));
    const found = find([...decoys, ...wanted]);
    expect(BONES.split(' ').map((bone) => found[bone])).toEqual(wanted);
    expect(found.rightUpperArm).toBeUndefined();
  });

  it("are Rigify's deforming ones, whose spine runs from the hips to the head", () => {
    const spine = ['', '.001', '.002', '.003', '.004', '.005', '.006'].map((number) => `DEF-spine${number}`);
    const limbs = ['L', 'R'].flatMap((side) =>
      ['upper_arm.#', 'upper_arm.#.001', 'forearm.#', 'thigh.#'].map((name) => `DEF-${name.replace('#', side)}`),
    );
    const found = find(['head', 'hips', 'ORG-upper_arm.L', ...spine, ...limbs]);
    expect(found).toMatchObject({
      hips: 'DEF-spine',
      upperChest: 'DEF-spine.003',
      neck: 'DEF-spine.004',
      head: 'DEF-spine.006',
      leftUpperArm: 'DEF-upper_arm.L',
    });
    expect(hasHumanLimbs(found)).toBe(true);
  });

  it('are read from both versions of VRM, which name the thumb differently', () => {
    const humanBones = [
      { bone: 'leftThumbProximal', node: 0 },
      { bone: 'leftThumbIntermediate', node: 1 },
      { bone: 'jaw', node: -1 },
    ];
    const expected = { leftThumbMetacarpal: 0, leftThumbProximal: 1 };
    expect(statedHumanoid({ extensions: { VRM: { humanoid: { humanBones } } } })).toEqual(expected);
    const byName = { leftThumbMetacarpal: { node: 0 }, leftThumbProximal: { node: 1 } };
    expect(statedHumanoid({ extensions: { VRMC_vrm: { humanoid: { humanBones: byName } } } })).toEqual(expected);
  });
});
