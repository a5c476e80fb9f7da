/** The package ships no types. These are the functions in use. */
declare module "jstat" {
  const jStat: {
    normal: { inv(probability: number, mean: number, deviation: number): number };
    studentt: { inv(probability: number, degreesOfFreedom: number): number };
    beta: { inv(probability: number, alpha: number, beta: number): number };
  };
  export default jStat;
}
